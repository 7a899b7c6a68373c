/** All but the weights are sorted lines, for `lookUpLine`. */
export declare function wordList(name: 'given-names' | 'more-names' | 'nicknames' | 'note-weights' | 'terms'): string
