// Adds amounts exactly. They come as plain decimals in text, and a float would lose pennies over 50,000 rows.
export const isDecimal = (text) => /^-?\d+(\.\d+)?$/.test(text);

export function total(amounts) {
  const parts = amounts.map((amount) => amount.split("."));
  const places = parts.reduce((most, [, fraction = ""]) => Math.max(most, fraction.length), 0);
  const sum = parts.reduce((sofar, [whole, fraction = ""]) => sofar + BigInt(whole + fraction.padEnd(places, "0")), 0n);
  const digits = String(sum < 0n ? -sum : sum).padStart(places + 1, "0");
  const point = digits.length - places;
  return `${sum < 0n ? "-" : ""}${digits.slice(0, point)}${places ? "." : ""}${digits.slice(point)}`;
}

// Such as "$1,204.50" or "37 days".
export function written(amount, unit) {
  const isMoney = /^\p{Sc}$/u.test(unit ?? "");
  const [, sign, whole, fraction = ""] = amount.match(/^(-?)(\d+)\.?(\d*)$/);
  const decimals = isMoney && fraction ? fraction.padEnd(2, "0") : fraction;
  const number = BigInt(whole).toLocaleString("en") + (decimals && `.${decimals}`);
  return isMoney ? sign + unit + number : `${sign}${number}${unit ? ` ${unit}` : ""}`;
}
