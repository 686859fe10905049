"""Exceptions, echoes, denials and lists with only a title, as the document reader takes them."""

import pytest

import sorites

READINGS = {
    "Ferries are exempt from the levy, as are lifeboats.": [
        "It is not so that they must be subject to the levy if {this is about ferries}.",
        "It is not so that they must be subject to the levy if {this is about lifeboats}.",
    ],
    "Gardens are exempt. So is land in probate.": [
        "It is not so that they must do this if {this is about gardens}.",
        "It is not so that they must do this if {this is about land in probate}.",
    ],
    "Neither visitors nor companies may claim the rebate.": [
        "It is not so that you may claim the rebate if you are a visitor or you are a company.",
    ],
    "Employers with 15 spaces must register, apart from schools.": [
        "You must register if {you are an employer with 15 spaces} and not {this is about schools}.",
    ],
    "The charge applies to importers of glass. It does not apply if the glass is re-exported.": [
        "You can get the charge only if you are an importer of glass and not {the glass is re-exported} (applies).",
    ],
    "New residents must wait a year. This does not apply to refugees.": [
        "You must wait a year if {you are a new resident} and not (you are a refugee).",
    ],
    "You're entitled if you:\n\n* have diabetes\n* are blind\n\nOnly one needs to apply.": [
        "You are entitled if you have diabetes or you are blind.",
    ],
    "Dealer purchases can be refunded if they are new. Private sales cannot.": [
        "They can be refunded if {this is about dealer purchases} and {they are new}.",
        "It is not so that they can be refunded if {this is about private sales}.",
    ],
    "Carers get it automatically if they are over 60. Everyone else must apply.": [
        "You get it automatically if you are a Carer and you are over 60.",
        "You must apply if not (you are a Carer and you are over 60).",
    ],
    "The plan covers ramps and rails.": [
        "This is covered if {this is about ramps and rails}.",
    ],
    "It will not pay for repairs.": [
        "It is not so that this is covered if {this is about repairs}.",
    ],
    "Black plates may only be shown on old cars.": [
        "Black plates may be shown only if {this is about old cars}.",
    ],
    "No licence is needed for an instrument under 75 years old.": [
        "It is not so that you need licence if {this is about an instrument under 75 years old}.",
    ],
    "The road test is waived for people who hold a licence.": [
        "It is not so that you need the road test if you hold a licence.",
    ],
    "Samples can be entered if valued at $40 or less, or if they are marked.": [
        "Samples can be entered if {it is valued at $40 or less} or {they are marked}.",
    ],
    "Duty is repaid provided that:\n\n* the goods were faulty\n* you have kept them": [
        "Duty is repaid if {the goods were faulty} and {you have kept them}.",
    ],
    "## Goods that must be declared\n\n* timber\n* live bait": [
        "They must be declared if {this is about timber} or {this is about live bait}.",
    ],
    "## Exempt workers\n\n* clergy\n* volunteers": [
        "It is not so that you must do this if {this is about clergy} or {this is about volunteers}.",
    ],
    "We accept:\n\n* a passport\n* a driving licence": [
        "We accept this if {this is about a passport} or {this is about a driving licence}.",
    ],
    "The applicant:\n\n* is over 10\n* has a sponsor": [
        "You are eligible only if you are over 10 and you have a sponsor.",
    ],
    "Eligibility requirements include:\n\n* citizenship\n* a good credit history": [
        "You are eligible only if {this is about citizenship} and {this is about a good credit history}.",
    ],
    "You must tell us about:\n\n* a new job\n* a change of address": [
        "You must tell us about this if {this is about a new job} or {this is about a change of address}.",
    ],
    "You must register if you sell food and one of these applies:\n\n* you deliver\n* you have staff": [
        "You must register if you sell food and ({you deliver} or you have staff).",
    ],
    "You must have been married when they died.": [
        "You are eligible only if {you have been married when they died}.",
    ],
    "You're usually exempt if you're under 18.": [
        "It is not so that you must do this if you are under 18 (usually).",
    ],
    "You're unlikely to qualify if you have savings.": [
        "It is not so that you are likely to qualify if you have savings (unlikely).",
    ],
    "Do not use this form if you are abroad.": [
        "It is not so that you can use this form if you are abroad.",
    ],
    "Your employer needn't pay you if you're on strike.": [
        "It is not so that your employer will need to pay you if you are on strike.",
    ],
    "It is illegal for drivers under 18 to use a phone.": [
        "It is not so that you can use a phone if {you are a driver under 18}.",
    ],
    "You can claim as the child of a veteran.": [
        "You can claim if {you are the child of a veteran}.",
    ],
    "# Who it's for\n\nOwners of listed buildings who have not started the work.": [
        "You are eligible only if {you are among owners of listed buildings who have not started the work}.",
    ],
    "The loan is designed to assist small businesses that cannot get credit.": [
        "You can get the loan only if {you are among small businesses that cannot get credit} (designed).",
    ],
    "Your home must be let, and you must be over 18.": [
        "You are eligible only if {your home is let}.",
        "You are eligible only if you are over 18.",
    ],
    "Gifts are tax free if they go to your spouse.": [
        "It is not so that you will need to pay tax on gifts if {they go to your spouse}.",
    ],
    "Use this form to renew your card.": [
        "You should use this form if {you want to renew your card}.",
    ],
    'A "packer" means a person who guts, grades or packs fish.': [
        'You are a "packer" if {you gut, grades or packs fish}.',
    ],
}


def statuses(text):
    return sorites.read(text, reader="document").statuses


@pytest.mark.parametrize("text", READINGS)
def test_a_text_is_read_as(text):
    assert [rule for one in statuses(text) for rule in one.rules] == READINGS[text]


@pytest.mark.parametrize(
    "text",
    [
        "You can claim for a child under 16, or under 20 if they are at school.",
        "Only one person can get the payment.",
        "Paper vouchers are required, although farmers are excused.",
        "Who they're for:\n\n* children\n* living in Kent",
        "Everyone else must apply.",
        "Students can vote if they are over 18, as can apprentices.",
    ],
)
def test_what_could_be_taken_two_ways_is_unread(text):
    (one,) = statuses(text)
    assert (one.status, one.rules) == ("unread", [])


def test_a_list_under_a_title_that_rules_on_nothing_is_background():
    assert {one.status for one in statuses("# Contact us\n\n* Phone\n* Email")} == {"background"}
