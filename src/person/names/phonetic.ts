/** In order. Each rule merges sounds that romanizations or listeners confuse. */
const RULES: readonly [RegExp, string][] = [
  [/^[ae]l (?=...)|[^a-z]/g, ''],
  [/^mac/, 'mc'],
  [/^(kn|gn|pn)/, 'n'],
  [/^wr/, 'r'],
  [/^(i(?=[aeou])|y(?=[aeiouw]))/, 'j'],
  [/^ou(?=[aei])/, 'w'],
  [/^h(?=[aeiouy])|^[aeiouy]/, 'a'],
  [/ph/g, 'f'],
  [/x/g, 'ks'],
  [/ch(?=[rl])/g, 'k'],
  [/sh?ch|t?s?ch|t[sz]|c[sz]|c(?=[eiy])|z/g, 's'],
  [/dzh|d[js]h?(?=[aeiou])|dg(?=e)/g, 'j'],
  [/(?<=[aeiou])gh/g, ''],
  [/[cqg]/g, 'k'],
  [/d/g, 't'],
  [/b/g, 'p'],
  [/^w|v/g, 'f'],
  [/(?<=.)[aeiouywhj]/g, ''],
  [/(.)\1+/g, '$1'],
]

/**
 * A coarse key for how a folded name sounds, for finding candidates: Yusuf meets Youssef, and Al-Rashid El Rachid.
 * Vowels are left out, so that a name from a script that does not write them meets its romanizations. Many different
 * names share a key: it is never proof.
 */
export function phoneticKey(word: string): string {
  return respell(word, RULES)
}

/** Applies the rules in order. Few fit any one word, and to find that out costs far less than to replace nothing. */
export function respell(word: string, rules: readonly [RegExp, string][]): string {
  let key = word
  for (let at = 0; at < rules.length; at++) if (rules[at][0].test(key)) key = key.replace(rules[at][0], rules[at][1])
  return key
}
