// `#packages` for Node, which loads each on first use. They are mostly tables, which would be parsed at every start.

function onFirstUse(name, pick) {
  let value
  return () => (value ??= pick(process.getBuiltinModule('node:module').createRequire(import.meta.url)(name)))
}

export const loadAnyAscii = onFirstUse('any-ascii', (exported) => exported.default)
export const loadCaseFold = onFirstUse('unicode-case-folding', (exported) => exported.caseFold)
export const loadCipher = onFirstUse('@noble/ciphers/chacha.js', (exported) => exported.xchacha20poly1305)
export const loadPhonePlans = onFirstUse('libphonenumber-js/min/metadata', (plans) => plans)
