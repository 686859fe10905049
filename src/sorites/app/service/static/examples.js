export const EXAMPLES = {
  "Library loans": {
    question: "May Noor use the archive?",
    rulebook: `# Who may borrow
Students and teachers are members.
A member is in good standing unless they owe a fine.
Every member who is in good standing and has a card may borrow books.
Anyone who may borrow books and has a reference may use the archive.

# People
Noor and Caspar are students.
Noor has a card and has a reference.
Caspar has a card.
Imre is a teacher and has a card, but he owes a fine.
`,
  },
  "Travel grant": {
    question: "Does Tova receive the grant?",
    rulebook: `# Travel grant
Rule 1: An applicant is eligible if all of the following apply:
  (a) the applicant is at least 18 years old;
  (b) the applicant's income is less than £24,000; and
  (c) the applicant has an invitation.

Rule 2: Eligible applicants receive the grant, unless they have a sponsor.

# Applicants
Tova and Emeka are applicants.
Tova is 22 years old. Her income is £19,500.
Emeka is 31 years old. His income is £26,000. He has an invitation and has a sponsor.
`,
  },
  "Parking fees": {
    question: "What is Lena's parking fee?",
    rulebook: `# Charges
A driver's time charge is $2.50 for each started hour of the driver's stay, up to a maximum of $18.
If a driver has a permit, the driver's discount is $4. Otherwise the driver's discount is $0.
A driver's parking fee is the time charge minus the discount, but not less than $1.

# Drivers
Lena and Rufus are drivers.
Lena's stay is 190 minutes. She has a permit.
Rufus's stay is 9 hours.
`,
  },
  "Family tree": {
    question: "Who is a cousin of Wilf?",
    rulebook: `If X is Y's mother or father, then X is Y's parent.
A person is a sibling of another person if someone is a parent of both the first person and the second person.
X is a cousin of Y if a parent of X is a sibling of a parent of Y.

Agnes is the mother of Piet and Runa.
Piet is Wilf's father.
Runa is the mother of Isa.
`,
  },
  "A puzzle for ProofInfer": {
    question: "Is Erin smart?",
    neural: true,
    rulebook: `Erin is big.
Erin is quiet.
Dave is cold.
Big people are kind.
Cold people are rough.
If someone is kind and not rough then they are nice.
All nice, quiet people are smart.
`,
  },
};
