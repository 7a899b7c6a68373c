import { readFileSync } from 'node:fs'

/** Each line has labels with commas between them, a tab, and a note. */
export function readNotes(path: string): { labels: string[]; note: string }[] {
  const lines = readFileSync(path, 'utf8').trimEnd().split(/\r?\n/)
  return lines.map((line) => line.split('\t')).map(([labels, note]) => ({ labels: labels.split(','), note }))
}
