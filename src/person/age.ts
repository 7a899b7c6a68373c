const ODD_MONTHS = /(?<=\d ?(?:y\p{L}*|a[nñ]os?)),? (?:and |y )?\d+ ?m\p{L}*$/iu

/** Whole years. NaN for a range such as "25-34", "65+" or "30s", which is nobody's exact age. */
export function yearsOfAge(cell: string): number {
  const [, count, unit = ''] =
    /^(\d+)(?:[.,]\d+)? ?(\p{L}[\p{L} ./]*)?$/u.exec(cell.trim().replace(ODD_MONTHS, '')) ?? []
  if (/^(and|or|plus|s)\b/i.test(unit)) return Number.NaN
  if (/^(w|d|sem)/i.test(unit)) return 0
  return /^m[oe]/i.test(unit) ? Math.floor(Number(count) / 12) : Number(count)
}
