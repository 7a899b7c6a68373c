import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, dirname, join } from 'node:path'
import type { TestContext } from 'vitest'

/** On a user's machine a test skips, visibly, when something is missing. In CI that is a failure. */
function lacking(context: TestContext, what: string): never {
  if (process.env.CI) throw new Error(`CI needs ${what}`)
  return context.skip(`needs ${what}`)
}

/** The path of a file or folder under KITHWISE_CORPORA. */
export function needCorpus(context: TestContext, relativePath: string) {
  const path = join(process.env.KITHWISE_CORPORA ?? '', relativePath)
  return process.env.KITHWISE_CORPORA && existsSync(path)
    ? path
    : lacking(context, `KITHWISE_CORPORA with ${relativePath}`)
}

/** The folder into which training/models/export.py has written dslim/distilbert-NER, if this runtime is installed. */
export function needExportedModel(context: TestContext, runtime: 'web' | 'node') {
  const folder = process.env.KITHWISE_TEST_MODEL
  if (!folder || !existsSync(folder)) return lacking(context, 'KITHWISE_TEST_MODEL, a folder with the exported model')
  try {
    createRequire(import.meta.url).resolve(`onnxruntime-${runtime}`)
  } catch {
    return lacking(context, `onnxruntime-${runtime}`)
  }
  return folder
}

/** Installers for macOS and Windows leave these off PATH. */
const PROGRAM_FOLDERS = [
  '/Applications/Chromium.app/Contents/MacOS',
  '/Applications/Google Chrome.app/Contents/MacOS',
  '/Applications/LibreOffice.app/Contents/MacOS',
  join(process.env.ProgramFiles ?? '/', 'Google/Chrome/Application'),
  join(process.env.ProgramFiles ?? '/', 'LibreOffice/program'),
]

/** The path of the first of these programs that is installed. */
export function findProgram(...names: string[]) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...PROGRAM_FOLDERS]
  return names
    .flatMap((name) => folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]))
    .find(existsSync)
}

export function needProgram(context: TestContext, ...names: string[]) {
  return findProgram(...names) ?? lacking(context, names[0])
}

/** LibreOffice with one of its programs. Linux packages each by itself, and each brings a file of settings. */
export function needLibreOffice(context: TestContext, part: 'writer' | 'calc' | 'impress') {
  const soffice = needProgram(context, 'soffice')
  const home = dirname(dirname(realpathSync(soffice)))
  const registries = ['share/registry', 'Resources/registry'].map((folder) => join(home, folder)).filter(existsSync)
  // A snap or a flatpak starts through a script elsewhere, and always holds every program.
  const isThere = registries.length === 0 || registries.some((folder) => existsSync(join(folder, `${part}.xcd`)))
  return isThere ? soffice : lacking(context, `LibreOffice ${part}`)
}

/** Spark's folder. */
export function needSpark(context: TestContext) {
  const home = process.env.SPARK_HOME
  if (!process.env.JAVA_HOME) needProgram(context, 'java')
  return home && existsSync(join(home, 'bin/spark-sql')) ? home : lacking(context, 'Spark in SPARK_HOME')
}
