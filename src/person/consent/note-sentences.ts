/* How a note is parted: into sentences, which are judged whole, and those into statements, each read by itself. */

const BETWEEN_SENTENCES = /[;|\n!]|(?<!\b(?:dnc(?=\. (?:until|till?|thru|through)\b)|mrs?|ms|dr))\.\s|(?<=\?)\s/i
const BETWEEN_STATEMENTS = /[()[\]*?]|\s[-–—]+\s|—|[.:](?:\s|$)|(?<!\d)\/|\bbut\b/i

const isFilled = (text: string): boolean => text.trim() !== ''

export const sentencesOf = (note: string): string[] => note.split(BETWEEN_SENTENCES).filter(isFilled)

export const statementsOf = (note: string): string[] =>
  sentencesOf(note)
    .flatMap((sentence) => sentence.split(BETWEEN_STATEMENTS))
    .filter(isFilled)
