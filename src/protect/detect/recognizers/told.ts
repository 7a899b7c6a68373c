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

export const LOGIN_WORDS = ['login', 'logon', 'log-in', 'sign-in', 'creds', 'credentials']

/** "Login: USER / PASSWORD", with one of the two as the value. One must have a digit or a sign, as "SSO / email" has not, or the label a colon. */
export function loginPair(hidden: 'user' | 'password'): RegExp {
  const part = (name: typeof hidden, source: string): string => (name === hidden ? `(?<value>${source})` : source)
  const lead = String.raw`(?<![\w/.-]|last )(?:${LOGIN_WORDS.join('|')})(?: details| (?:for|to)(?: [\w.-]{1,24}){1,3}?)?(?::| is| are) `
  const isOdd = String.raw`(?=[a-z]{1,32}[\d._@][\w.@+-]{0,64} / |[\w.@+-]{2,64} ?/ ?[a-z]{0,64}[\d!@#$%&*]|(?<=: )(?!user|email|google)[a-z]{5,32} / [a-z]{6})`
  const user = part('user', String.raw`[a-z][\w.@+-]{1,63}`)
  const password = part('password', String.raw`(?=\S{0,64}[a-z])[^\s/"'<]{3,63}[^\s/"'<.,;)]`)
  return new RegExp(
    String.raw`${lead}${isOdd}${user}(?: / |/(?=[^\s.]{6}))${password}(?=["'.,;)]{0,3}(?:[\s<]|$))`,
    'i',
  )
}
