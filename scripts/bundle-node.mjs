// Node takes about a millisecond to find, read and link each module, so the sources ship joined into few files.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import { build, transform } from 'esbuild'
import { writeLicences } from './licences.mjs'

const manifest = JSON.parse(readFileSync('package.json', 'utf8'))

const LIBRARY = Object.values(manifest.exports).flatMap((entry) => entry.default ?? [])
const THREADS = [
  'app/release-worker',
  'formats/csv/worker',
  'reconcile/run/worker',
  'reconcile/run/helper-tasks',
  'reconcile/outputs/worker',
  'protect/files/threads/worker',
]
/** Tests and benchmarks run these in processes of their own. */
const DRIVEN_APART = [
  'platform/network/gate',
  'service/proxy',
  'reconcile/review/open-review',
  'reconcile/workspace/with-workspace',
]
const COMMAND = [manifest.bin.kithwise, ...[...THREADS, ...DRIVEN_APART].map((path) => `dist/${path}.js`)]

const DECLARATION = /^var ([\w$]+|[[{][\w$:, ]+[\]}]) = /gm

async function reassignedIn(code) {
  const { warnings } = await transform(code, { format: 'esm' })
  return warnings.filter(({ id }) => id === 'assign-to-constant').map(({ text }) => /"(.+)"/.exec(text)[1])
}

/** esbuild declares every top-level name with `var`, and V8 folds only a `const` into the code that it optimizes. */
async function withConstants(code) {
  const variables = await reassignedIn(code.replace(DECLARATION, 'const $1 = '))
  return code.replace(DECLARATION, (written, names) =>
    names.split(/[^\w$]+/).some((name) => variables.includes(name)) ? written : `const ${names} = `,
  )
}

const PATTERN_CALL = /(\.(?:match|replace)(?:All)?\()?(new RegExp\((["'`])(?:(?!\3|\$\{)[^\\\n]|\\.)*\3, "([a-z]+)"\))/g

/** A pattern that is written as a call would be made anew each time. Those that keep no place in a text are made once. */
function withPatternsKept(code) {
  let count = 0
  const kept = code.replace(PATTERN_CALL, (written, method = '', call, _quote, flags) =>
    flags.includes('y') || (flags.includes('g') && !method)
      ? written
      : `${method}(keptPatterns[${count++}] ??= ${call})`,
  )
  return count > 0 ? `const keptPatterns = new Array(${count});\n${kept}` : code
}

/**
 * esbuild cuts a chunk for each set of entry points that share code, and counts what is imported on first use as one. If
 * all import the root, its code is one chunk.
 */
const wholeRoot = {
  name: 'whole-root',
  async setup({ onLoad, initialOptions }) {
    const { metafile } = await build({ ...initialOptions, plugins: [] })
    const root = resolve('src/index.ts')
    const entries = Object.values(metafile.outputs).flatMap(({ entryPoint }) => (entryPoint ? resolve(entryPoint) : []))
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      if (path === root || !entries.includes(path)) return undefined
      return { contents: `${readFileSync(path, 'utf8')}\nexport {} from ${JSON.stringify(root)}`, loader: 'ts' }
    })
  },
}

const RUN = 'src/reconcile/run/reconcile-files.ts'
const USES_RUN = ['src/reconcile/workspace/database.ts', 'src/reconcile/match/encode.ts']

/**
 * The same for the command, whose many lazy imports would cut a run's code into 140 chunks. Whatever opens a workspace
 * or matches imports all of that code, and every other entry point the share of it that any of them needs.
 */
const wholeRun = {
  name: 'whole-run',
  async setup({ onLoad, onResolve, initialOptions }) {
    const { inputs, outputs } = (await build({ ...initialOptions, plugins: [] })).metafile
    const reach = (path, found = new Set()) => {
      found.add(path)
      for (const { path: next, kind, external } of inputs[path].imports)
        if (kind === 'import-statement' && !external && !found.has(next)) reach(next, found)
      return found
    }
    const [main] = initialOptions.entryPoints
    const entries = Object.values(outputs).flatMap(({ entryPoint = main }) => (entryPoint === main ? [] : entryPoint))
    const usesRun = (entry) => USES_RUN.some((path) => reach(entry).has(path))
    const elsewhere = entries.filter((entry) => !usesRun(entry)).reduce((all, one) => reach(one, all), reach(main))
    const common = [...reach(RUN)].filter((path) => elsewhere.has(path))
    const importsFor = (entry) =>
      (usesRun(entry) ? [RUN] : common).map((path) => `export {} from ${JSON.stringify(resolve(path))}`).join('\n')

    // A lazy import goes through a module of its own, since it may name a part of the run, and would close a cycle.
    onResolve({ filter: /\.ts$/ }, ({ path, kind, resolveDir }) =>
      kind === 'dynamic-import'
        ? { path: relative('.', resolve(resolveDir, path)).replaceAll('\\', '/'), namespace: 'lazy' }
        : undefined,
    )
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `export * from ${JSON.stringify(resolve(path))}\n${importsFor(path)}`,
      resolveDir: '.',
    }))
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const entry = initialOptions.entryPoints.slice(1).find((one) => resolve(one) === path)
      return entry && !reach(RUN).has(entry)
        ? { contents: `${readFileSync(path, 'utf8')}\n${importsFor(entry)}`, loader: 'ts' }
        : undefined
    })
  },
}

const QUICK_TO_IMPORT = {
  // Every program that imports the library needs these, and they come in many small files.
  joined: ['@noble/hashes', 'libphonenumber-js'],
  plugins: [wholeRoot],
  // Written as calls, patterns with Unicode's classes are parsed when they are reached, and not with the file too.
  supported: { 'regexp-sticky-and-unicode-flags': false },
}

/** Entry points of one call share their modules, and so one error class and one network gate. */
async function bundle(outputs, chunkFolder, { joined = [], ...options } = {}) {
  const packages = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })
  const { outputFiles, metafile } = await build({
    write: false,
    entryPoints: outputs.map((path) => path.replace(/^(\.\/)?dist\/(.*)\.js$/, 'src/$2.ts')),
    outbase: 'src',
    outdir: 'dist',
    // One folder down, like src/platform/package.ts, which finds the package's root from its own place.
    chunkNames: `${chunkFolder}/[name]-[hash]`,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    external: [...Object.keys(manifest.imports), ...packages.filter((name) => !joined.includes(name))],
    metafile: true,
    ...options,
  })
  for (const { path, text } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, await withConstants(options.supported ? withPatternsKept(text) : text))
  }
  if (joined.length > 0) writeLicences(`dist/${chunkFolder}`, metafile)
}

/** Apart, because the command's many lazy imports would cut the library's share into as many pieces. */
export async function bundleForNode() {
  await Promise.all([
    bundle(LIBRARY, 'library', QUICK_TO_IMPORT),
    bundle(COMMAND, 'command', { joined: ['libphonenumber-js'], plugins: [wholeRun] }),
  ])
}
