import type { Facts, Notice } from '../text/notice.ts'

const correctInRecipe = (): string => '`kithwise init` writes a recipe in which to correct that.'

/** The command line's advice for a notice, by its code: the flags, commands and recipe keys that help. */
const ADVICE: Record<string, (facts: Facts) => string> = {
  // Files and formats
  'table-garbled-letters': () => 'Save it as UTF-8, or set encoding (such as "macroman" or "cp850") in a recipe.',
  'table-no-header': () => 'If it has one, set header_row in a recipe.',
  'file-unknown-format': () => 'Save it in another format, or leave it out with --exclude.',
  'json-invalid-json': () => 'Mend it, or add --format text to treat it as plain text.',
  'csv-too-many-cells': () =>
    'A value that holds the delimiter, such as "Ruiz, Ana", needs quotes around it. If the header is on another row, set header_row in a recipe.',
  // Columns, recipes and forms
  'column-in-doubt': correctInRecipe,
  'subject-adopted': correctInRecipe,
  'no-name-column': correctInRecipe,
  'column-read-by-values': correctInRecipe,
  'no-person-column': () => '`kithwise init` writes a recipe in which to say what each column holds.',
  'section-without-people': () => 'Map its columns in the recipe, or remove its section.',
  'hidden-sheet': () => 'Name it as sheet in a recipe to read it.',
  'dates-ambiguous': () => 'Set date_order to "dmy" or "mdy" in the recipe.',
  'dates-against-order': () => 'Check date_order in the recipe.',
  'consent-only-refusals': () => 'To change that, set consent.column in a recipe.',
  'consent-not-taken': () => 'If it is that, name it under [consent] in a recipe.',
  'consent-dates-ambiguous': () => 'Set date_order in a recipe.',
  'would-replace-file': () => 'Move or rename it, or name another folder with --out.',
  // Matching and review
  // Sources, consent and the workspace
  'pack-cannot-loosen': () => 'For another pack, name a new folder with --out.',
  'too-many-categories': ({ column }) =>
    `Count by a column of categories. For a date, add a period: "${column}:month".`,
  'revealing-labels': ({ column }) => `Count by a column of categories. For a date, add a period: "${column}:quarter".`,
  'would-remove-much': () =>
    '--replace removes them, and --append keeps them and adds the new rows. --dry-run shows what a run would change.',
  'consent-column-replaced': () => 'In a recipe, that is column or opt_out under [consent].',
  'no-consent-column': () => 'In a recipe, set column under [consent].',
  'unclear-consent-end': () =>
    'In a recipe, set expires under [consent] to the header of that column, or to "" if the consent has no end.',
  'no-workspace': () => 'Run `kithwise reconcile` first, or name the folder with --out.',
  'no-records': () => 'Run `kithwise reconcile` first.',
  'not-encrypted': () => 'To encrypt it, run `kithwise reconcile` with the key.',
  'workspace-needs-key': () => 'If it is encrypted, add --key-file PATH or --key-env VAR.',
  'unknown-source': () => '`kithwise sources` lists them.',
  // Exports and reports
  'sources-new-since-choice': () =>
    'To change that, name each source with --source. `export` also takes --all-sources.',
  'no-gifts': () => 'In a recipe, name it as amount under [giving.SOURCE], and reconcile again.',
  'amount-in-doubt': () => 'To settle it, set amount under [giving.SOURCE] in a recipe: a header, or "" for none.',
  'unit-in-doubt': () => 'To count it as written, set amount under [giving.SOURCE] in a recipe.',
  'sales-not-counted': () =>
    'To count one, name its amount under [giving.SOURCE] in a recipe, or name it alone with --source.',
  'currency-assumed': () => 'If that is wrong, set currency under [giving.SOURCE] in a recipe.',
  'may-count-twice': () => 'Run `kithwise review`.',
  'refusers-left-out': () => 'Add --include-refused to count them.',
  'unclear-dates-in-count': () => 'Mend them, or set date_order in a recipe.',
  'new-needs-start': () => 'Add --from.',
  'reveals-with-earlier': () =>
    'Count a period that does not overlap theirs, or by wider groups. If those tables were never sent, --forget-published clears them.',
  'not-a-comparison': () => 'Leave out --out, or name a new folder.',
  'chosen-sources-gone': () => 'Name them with --source, or add --all-sources.',
  'export-into-workspace': ({ folder }) => `Leave out --to, and it goes into ${folder}.`,
  'queue-not-empty': () => 'Run `kithwise review`.',
  'own-system-only': () => 'Outsiders get `kithwise counts`.',
  'no-crm-ids': ({ crm }) => `If a file came out of ${crm}, name it with --crm-source.`,
  // CRMs
  'no-endpoint': () => 'Give it with --endpoint.',
  'no-credential': () => 'Set it, or name another with --auth-env.',
  'pull-first': () => 'Run `kithwise pull`.',
  'name-sources': () => 'Name each with --source.',
  'edited-since-pull': () => 'Run `kithwise pull`, and push again.',
  'open-questions': () => 'Run `kithwise review`.',
  'cannot-create': () => 'Add such a text field there, or name yours as output.external_id_field in a recipe.',
  'unsigned-webhook': () => 'Name the variable that holds one with --auth-env.',
  'ids-taken-as-external': ({ crm }) => `If they are ${crm}'s own, name their source with --crm-source.`,
  'no-id-column': () => 'Name it as id_column in a recipe, and reconcile again.',
  'opt-out-not-carried': () => 'If you have a field for it, name that under [output.opt_out_fields] in a recipe.',
  // Protecting
  'unread-script': () =>
    'To keep the rest of that text, add --ml with a model that reads the script, or give --policy a policy without names.',
  // Releases
  'release-archive': () => 'Unpack it, or leave it out with --exclude.',
  'safe-harbor-picture': () => 'Leave it out with --exclude.',
  'release-no-people': () =>
    'Add the table of clients, or run `kithwise reconcile` first. For notes alone, use `kithwise protect`.',
  'release-hidden-cells': () => '--include-hidden releases them too.',
  'release-queue-not-empty': () => 'See `kithwise review`.',
  'release-identifier-left': () =>
    'Nothing was published. Scan or drop that column, or change that place in the file. If the value is harmless, name it with --allow.',
  'release-folder-holds-inputs': () => 'Name a new folder with --to.',
  'release-folder-in-use': () => 'Name a new or empty folder with --to.',
}

export function adviceFor({ code, facts }: Notice): string | undefined {
  return ADVICE[code]?.(facts)
}
