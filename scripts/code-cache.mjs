// Compiling takes a tenth of a small run, and every thread does it again. V8 can keep compiled code for a script, but
// Node 20 cannot for a module. So a large module keeps its imports and exports, and its body becomes a script.
import { writeFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { Script } from 'node:vm'

const IMPORT = /^import (?:(\{[^}]*\}|\w+) from )?"[^"]+";\n/gm
const EXPORT = /^export (\{[^}]*\});\n/m

/** Only the very build of Node that made a cache may use it. Any other compiles as usual. */
const cacheEnding = ({ version, platform, arch }) => `${version}-${platform}-${arch}.cache`

const namesIn = (clause) => clause.replace(/[\w$]+ as /g, '').match(/[\w$]+/g) ?? []

/** Functions are otherwise compiled at their first call, and so left out of the cache. */
function compileWhole(source) {
  setFlagsFromString('--no-lazy')
  const script = new Script(source)
  setFlagsFromString('--lazy')
  return script.createCachedData()
}

/** Writes the script and its cache beside `path`, and returns what stays of the module. */
export function withCodeCache(path, code) {
  const imports = [...code.matchAll(IMPORT)]
  const imported = imports.flatMap(([, clause = '']) => namesIn(clause))
  const [, exports] = EXPORT.exec(code)
  const exported = namesIn(exports)
  const changing = exported.find((name) => code.includes(`\nvar ${name} `) || code.includes(`\nlet ${name};`))
  if (changing) throw new Error(`${changing} is exported and reassigned, which other chunks would not see.`)

  const body = code
    .replace(IMPORT, '')
    .replace(EXPORT, '')
    .replaceAll('import.meta.url', 'moduleUrl')
    .replace(/\bimport\(/g, 'importModule(')
  const source = `(function (fromOutside) { "use strict"; const { ${imported}, moduleUrl, importModule } = fromOutside;\n${body}return ${exports.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')};\n})`
  writeFileSync(path.replace(/js$/, 'body.js'), source)
  writeFileSync(path.replace(/js$/, cacheEnding(process)), compileWhole(source))

  return `${imports.map(([statement]) => statement).join('')}
const [nodeFs, nodeVm] = ["node:fs", "node:vm"].map(process.getBuiltinModule);
const [bodyUrl, cacheUrl] = ["body.js", (${cacheEnding})(process)].map((end) => new URL(import.meta.url.replace(/js$/, end)));
export const { ${exported} } = new nodeVm.Script(nodeFs.readFileSync(bodyUrl, "utf8"), {
  filename: bodyUrl.href,
  cachedData: nodeFs.existsSync(cacheUrl) ? nodeFs.readFileSync(cacheUrl) : undefined,
}).runInThisContext()({ ${imported}, moduleUrl: import.meta.url, importModule: (name) => import(name) });
`
}
