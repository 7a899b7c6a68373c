import { html, raw } from 'hono/html'
import { formatNumber, type Language } from '../../../text/language.ts'
import { localDay } from '../../consent/consent-dates.ts'
import { REPORT_STYLE } from '../overview/style.ts'
import type { Counts } from './count-people.ts'
import { COUNTS_WORDS, countLines, longDay, scopeOf, wordLabel } from './counts-words.ts'

/** By this a later page knows that it may replace the file. */
export const PAGE_MARK = '<meta name="generator" content="kithwise counts">'

const STYLE = `
section { overflow-x: auto; }
tbody tr:last-child > *, td.total { font-weight: 700; }
td.bar { width: 35%; }
td.bar div { height: .9rem; border-radius: 0 3px 3px 0; }
em { color: var(--soft); font-weight: 400; }
`

/** One page that needs no other file. It has the table and its scope, and no file name or warning. */
export function countsPage(counts: Counts, language: Language = 'en', isDraft = false): string {
  const words = COUNTS_WORDS[language]
  const { by, unit, rows } = counts
  const { across, lines } = countLines(counts)
  const label = (value: string | null): string => wordLabel(value, language)
  const figure = (count: number | null): unknown =>
    count === null ? html`<em>${words.hidden}</em>` : formatNumber(count, language)
  const notes = [
    by.length > 0 && words.once,
    counts.suppressed && words.hiddenNote,
    !counts.includeRefused && words.refusersLeftOut,
  ].filter((note) => note !== false)

  const table = html`<section><h2>${by.map(label).join(' × ')}</h2><table>
    <thead><tr><th scope="col">${label(by[0] ?? '')}</th>${across.map(
      (value) => html`<th scope="col">${by.length > 1 ? label(value) : words.unit[unit]}</th>`,
    )}<td></td></tr></thead>
    <tbody>${lines.map(
      ({ value, counts: cells, bar }) =>
        html`<tr><th scope="row">${label(value)}</th>${cells.map(
          (count, at) => html`<td class="${at === cells.length - 1 ? 'total' : ''}">${figure(count)}</td>`,
        )}<td class="bar"><div class="merge" style="width:${(100 * bar).toFixed(1)}%"></div></td></tr>`,
    )}</tbody></table></section>`

  return String(html`<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
${raw(PAGE_MARK)}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${words.title[unit]}</title>
<style>${raw(REPORT_STYLE + STYLE)}</style>
<main>
  <header>
    <h1>${isDraft ? `${words.draft}: ` : ''}${words.title[unit]}</h1>
    <p>${[...scopeOf(counts, language), words.madeOn(longDay(localDay(new Date()), language))].join(' · ')}</p>
  </header>
  <dl class="figures"><div><dt>${words.unit[unit]}</dt><dd>${figure(rows[rows.length - 1].people)}</dd></div></dl>
  ${by.length > 0 ? table : ''}
  ${notes.map((note) => html`<p>${note}</p>`)}
</main>
</html>
`)
}
