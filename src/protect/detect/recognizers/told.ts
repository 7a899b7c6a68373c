const OPENING = String.raw`("'“*\x60`
const CLOSING = String.raw`"'”.,;:)*\x60`

export const SPOKEN_WORD =
  '(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|oh)'

/** A value told in a sentence, as in "the password for the portal is X", with up to so many words before the verb. */
export function toldAfter(noun: string, wordsBetween: number): RegExp {
  const verb = `(?: [a-z]{1,12}){0,${wordsBetween}}? (?:is|was|to|as|like|IS|WAS):?(?! to )`
  const value = String.raw`[^\s${OPENING}][^\s"'”()=[\x60]{2,125}[^\s(${CLOSING}]`
  return new RegExp(
    String.raw`${noun}(?:,?${verb}|,(?= [^\s,]{3,64}[,.](?:\s|$))(?<=\b(?:my|your|his|her|their|the|'s) .{8,11}))? [${OPENING}]{0,2}(?<value>${value})(?=[${CLOSING}]{0,4}(?:\s|$))`,
  )
}

/** In "my password is wrong", the last word is a remark on the password. */
export function isNoRemark(word: string): boolean {
  return !/(?:ed|ing)$|^(?:wrong|(?:in)?correct|(?:in)?valid|taken|weak|strong|short|long|safe|secure|fine|lost|empty|blank)$/.test(
    word,
  )
}
