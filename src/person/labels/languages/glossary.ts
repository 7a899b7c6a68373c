/** A language's words for what labels say, each with the English word that the vocabulary knows, and its cues. */
export interface Glossary {
  /** Lines such as "surname: apellido, apellidos", in lower case and without accents. Small words may be left out. */
  words: string
  /** Articles, prepositions and politenesses, which say nothing. */
  fillers: string
  /** What is asked for comes before whose it is: "Teléfono madre", against "Mother's phone". */
  isHeadFirst: boolean
  cues: Partial<CueWords>
}

/** What people say around a value in a sentence, as they write it, parted by commas. */
export interface CueWords {
  born: string
  password: string
  /** What leads from "password" to the thing that it opens. */
  opens: string
  /** The verb between "password" and the password. */
  is: string
  username: string
  /** The number that opens a door, a safe or a phone, or stops an alarm. */
  code: string
  /** What a security question asks for. */
  securityQuestion: string
  /** The signs of an email address, said aloud. */
  at: string
  dot: string
  /** What is said before the person who is told, asked or greeted. */
  tell: string
  /** Relatives, as they are said before their name. */
  kin: string
  /** "Of", between a relative and whose relative it is. */
  of: string
  /** "Family", titles and roles, as they are said before a surname. */
  beforeSurname: string
  /** The articles that a given name may take. */
  beforeGiven: string
  /** "My", "a" and the like, after which "family" is nobody's in particular. */
  whose: string
  /** What people do and things seldom do, as it is said after their name. */
  acts: string
  phone: string
  nationalId: string
  account: string
  card: string
  postcode: string
  /** Words that may stand between a cue and its value without parting them. */
  fillers: string
  /** What marks a number as an amount, an order or the like. */
  impersonal: string
  /** Greetings, farewells and words for kin, which stand where a name could and are nobody's. */
  courtesy: string
  /** What is said before the name of a medicine. */
  takes: string
  /** What a sentence of a case note opens with, when it has no subject and names no place. */
  remark: string
  /** What is said before the person whom a disease is named after. */
  disease: string
  /** The same for a sign, test or scale, which is nobody's own as a disease may be. */
  sign: string
  /** How chats spell everyday words, and their interjections. No lexicon has them, and nobody is called so. */
  slang: string
  /** The labels that ask for a job. */
  occupation: string
  /** The labels that ask for an illness. */
  diagnosis: string
  /** What heads a letter's or a note's lines, and a record's shorthand, with their capitals. */
  heading: string
  /** Benefits, permits and the papers for them, with their capitals. Everyone who applies has the same. */
  scheme: string
  /** The nouns that head a form or a note, and those that end the names of laws and services. No family's name ends in one. */
  paper: string
  /** The labels that ask how somebody lives or what they need. */
  circumstance: string
  /** Words of nursing and welfare that the lexicons lack or misjudge, and kinds of centre. Nobody is called so. */
  care: string
  /** What a password is said to be, where it is not told. */
  state: string
  /** From zero to nine. */
  digits: string
  /** The further words that a house number is said with. */
  numbers: string
}
