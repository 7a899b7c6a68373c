/** Sorted lines, for `lookUpLine`. */
export declare function wordList(name: 'given-names' | 'more-names' | 'nicknames' | 'terms'): string
