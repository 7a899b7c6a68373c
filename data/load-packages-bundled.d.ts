export declare function loadAnyAscii(): typeof import('any-ascii').default
export declare function loadCaseFold(): typeof import('unicode-case-folding').caseFold
export declare function loadCipher(): typeof import('@noble/ciphers/chacha.js').xchacha20poly1305
export declare function loadPhonePlans(): import('libphonenumber-js/core').MetadataJson
