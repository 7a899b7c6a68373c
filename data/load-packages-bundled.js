// `#packages` for browsers and bundlers, which need them as imports.
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js'
import anyAscii from 'any-ascii'
import plans from 'libphonenumber-js/min/metadata'
import { caseFold } from 'unicode-case-folding'

export const loadAnyAscii = () => anyAscii
export const loadCaseFold = () => caseFold
export const loadCipher = () => xchacha20poly1305
export const loadPhonePlans = () => plans
