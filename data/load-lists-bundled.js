// `#word-lists` for browsers and bundlers, which need the lists as imports.
import givenNames from './given-names.js'
import moreNames from './more-names.js'
import nicknames from './nicknames.js'
import noteWeights from './note-weights.js'
import terms from './terms.js'

const LISTS = { 'given-names': givenNames, 'more-names': moreNames, nicknames, 'note-weights': noteWeights, terms }

export const wordList = (name) => LISTS[name]
