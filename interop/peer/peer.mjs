// The script's end of peer.go: one line of JSON in, one line out.
import { createInterface } from 'node:readline'

// Libraries print to stdout, which carries the replies.
const reply = process.stdout.write.bind(process.stdout)
process.stdout.write = process.stderr.write.bind(process.stderr)

const bigintsAsText = (_key, value) => (typeof value === 'bigint' ? value.toString() : value)

export async function serve (methods) {
  for await (const line of createInterface({ input: process.stdin })) {
    const { method, args } = JSON.parse(line)
    try {
      reply(JSON.stringify({ result: await methods[method](args ?? {}) }, bigintsAsText) + '\n')
    } catch (error) {
      reply(JSON.stringify({ error: String(error?.stack ?? error) }) + '\n')
    }
  }
  process.exit(0)
}
