// Gives the command trees that others took from the official server, in the shape of its own reports.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { serve } from '../peer/peer.mjs'

const read = path => JSON.parse(readFileSync(createRequire(import.meta.url).resolve(path)))

await serve({
  generated ({ version }) {
    const report = ({ parser, executable, redirects, children }) => ({
      parser: parser?.parser,
      properties: parser?.modifier,
      executable,
      redirect: redirects,
      children: Object.fromEntries(children.map(child => [child.name, report(child)]))
    })
    return report(read(`minecraft-data/minecraft-data/data/pc/${version}/commands.json`).root)
  },

  // The second capture is of an operator.
  captured ({ version }) {
    const path = `minecraft-packets/minecraft-packets/data/pc/${version}/from-server/declare_commands/2.json`
    const { nodes, rootIndex } = read(path)
    const name = index => nodes[index].extraNodeData?.name
    const report = ({ flags, extraNodeData, children, redirectNode }) => ({
      parser: extraNodeData?.parser,
      properties: { type: String(extraNodeData?.properties) },
      executable: Boolean(flags.has_command),
      redirect: flags.has_redirect_node && name(redirectNode) ? [name(redirectNode)] : undefined,
      children: Object.fromEntries(children.map(child => [name(child), report(nodes[child])]))
    })
    return report(nodes[rootIndex])
  }
})
