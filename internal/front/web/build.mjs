// Bundles src/ into dist/. With --check it writes nothing, and fails if dist/ is not what it would write.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'esbuild'

process.chdir(import.meta.dirname)

const { outputFiles } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { page: 'src/main.tsx', style: 'src/styles/index.css', index: 'src/index.html', icon: 'src/icon.svg' },
  loader: { '.html': 'copy', '.svg': 'copy' },
  banner: { js: '// Generated from src/ by `npm run build`. Bundled code of others: see licenses.txt.' },
  // The first with light-dark() in CSS.
  target: ['chrome123', 'firefox120', 'safari17.5'],
  format: 'esm',
  charset: 'utf8',
  bundle: true,
  minify: true,
  outdir: 'dist',
  write: false,
})

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
const licenses = Object.keys(dependencies).map((name) => {
  const folder = join('node_modules', name)
  const file = readdirSync(folder).find((entry) => entry.startsWith('LICENSE'))
  return `==== ${name} ====\n\n${readFileSync(join(folder, file), 'utf8')}`
})
const files = new Map(outputFiles.map((file) => [basename(file.path), file.text]))
files.set('licenses.txt', licenses.join('\n'))

if (process.argv.includes('--check')) {
  const present = new Map(readdirSync('dist').map((name) => [name, readFileSync(join('dist', name), 'utf8')]))
  const stale = [...new Set([...files.keys(), ...present.keys()])].filter(
    (name) => files.get(name) !== present.get(name),
  )
  if (stale.length > 0) {
    console.error(`dist/ is out of date (${stale.join(', ')}): run \`npm run build\` in ${import.meta.dirname}`)
    process.exit(1)
  }
} else {
  rmSync('dist', { recursive: true, force: true })
  mkdirSync('dist')
  for (const [name, text] of files) writeFileSync(join('dist', name), text)
}
