// The server's text has lost its markup and line breaks, so each sentence is found again in the editor word by word.
const FURTHEST = 2000; // characters between two words of a sentence

// Returns the sentences, each with its start and its end in `text`.
export function located(sentences, text) {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), (found) => found.index + 1)];
  let end = 0;
  return sentences.map((sentence) => {
    const words = sentence.text.match(/[\p{L}\p{N}]+/gu) ?? [sentence.text];
    const lineStart = lineStarts[sentence.line - 1] ?? text.length;
    const said = lineStart + sentence.column - 1;
    const floor = Math.max(end, lineStart);
    end = Math.max(end, text.startsWith(words[0], said) ? said : lineStart);
    let start = null;
    for (const word of words) {
      const gap = text.slice(end, end + FURTHEST).indexOf(word);
      if (gap < 0) continue;
      start ??= end + gap;
      end += gap + word.length;
    }
    start ??= end;
    start -= text.slice(Math.max(floor, start - 20), start).match(/[^\s\p{L}\p{N}]*$/u)[0].length;
    end += text.slice(end, end + 20).match(/^[^\s\p{L}\p{N}]*/u)[0].length;
    return { ...sentence, start, end };
  });
}
