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
  "Overtime pay": {
    tab: "sheets",
    question: "What is Ada Brandt's total pay?",
    rulebook: `# Weekly pay
A worker's overtime is their hours minus 40 hours, but not less than 0 hours.
A worker's base pay is their rate times their hours.
A worker's bonus is their overtime times $15 per hour, up to a maximum of $200.
A worker's total pay is their base pay plus their bonus.

# Review
A worker needs approval if their overtime is more than 8 hours, unless they are a supervisor.
`,
    tables: [
      {
        name: "timesheet.csv",
        text: `Worker,Hours,Rate ($ per hour),Supervisor
Ada Brandt,46,22.50,no
Bilal Osei,38,19.00,no
Carys Lund,52,21.00,no
Dov Marek,55,31.25,yes
Elif Sato,,24.00,no
Femi Varga,41.5,19.00,no
`,
      },
    ],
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
  "A published page": {
    tab: "interview",
    reader: "document",
    question: "Can I get the Heating Grant?",
    rulebook: `# Heating Grant

The council pays the grant once a year.

You can usually get the Heating Grant if you're over 65 and one of the following applies:

* you live in certain kinds of supported housing
* your income is less than £12,000

You can't get it if you already get help with your heating from another scheme.

There may be a waiting list in some areas.
`,
  },
  "Guard duty, in classical logic": {
    world: "classical",
    question: "Is Kit a recruit?",
    rulebook: `Every guard is a sergeant or a corporal.
All sergeants are armed.
No corporal is a recruit.
Kit is a guard.
Kit is not armed.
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
