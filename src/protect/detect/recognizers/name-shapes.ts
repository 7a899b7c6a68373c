import { resemblesName } from '../finders/person-names.ts'
import type { Recognizer } from '../recognizer.ts'
import { isOrdinaryWord } from '../tagger/tag-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'

/** Names that a fixed form gives away: a credit in a comment, Cyrillic initials, or a device called after its owner. */
export const NAME_SHAPES: Recognizer[] = [
  {
    type: 'PERSON',
    name: 'code-comment',
    trigger: ['ed by ', 'written by '],
    startsAtTrigger: true,
    pattern:
      /(?:ed(?<=(?:request|report|review|approv|suggest|contribut)ed)|written) by (?<=(?:--|\/\/|#) .{1,80})(?<value>[A-Z][a-z]{2,20})(?=[,.;]? [a-z(]|[,.;]?(?:\r?\n|$))/,
    validate: (name) => resemblesName(name) && !isProductOrDrug(name),
    confidence: 0.5,
  },
  {
    type: 'PERSON',
    name: 'name-with-initials',
    trigger: [...'АБВГДЕЖЗИКЛМНОПРСТУФХЭЮЯ'].map((initial) => ` ${initial}.`),
    // Two initials make a surname of any word, unless the surname follows them.
    pattern: /(?<![Ѐ-ӿ-])[А-ЯЁ][а-яё]{1,24}(?:-[А-ЯЁ][а-яё]{1,24})? [А-ЯЁ]\. ?[А-ЯЁ]\.(?! ?[А-ЯЁ])/,
    confidence: 0.7,
  },
  {
    type: 'PERSON',
    name: 'device-name',
    trigger: ['s-mac', 's-mbp', 's-iphone', 's-ipad', 's-laptop', 's-pc', 's-imac', 's-air'],
    pattern: /s-(?<=\b(?<value>[a-z]{2,24}s)-)(?=(?:macbook|mac|mbp|iphone|ipad|laptop|pc|imac|air)\b)/i,
    validate: (name) => !isOrdinaryWord(name.slice(0, -1).toLowerCase()),
    confidence: 0.55,
  },
]
