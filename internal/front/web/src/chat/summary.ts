// One line for what is written for a model. The whole of it is always a click away.

/** More than fits on a line of any screen. */
const maxCharacters = 300

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    return text.startsWith('{') ? JSON.parse(text) : undefined
  } catch {
    return undefined
  }
}

/** The first line, without the marks that tell a model what others wrote. */
export function gist(text: string): string {
  const [line = ''] = text.trim().slice(0, maxCharacters).split('\n')
  const unquote = (_: string, quoted: string) => `“${quoted.replaceAll('&lt;', '<').replaceAll('&gt;', '>')}”`
  return line.replace(/<untrusted>(.*?)(?:<\/untrusted>|$)/g, unquote)
}

export function briefValues(values: object): string {
  const pair = ([key, value]: [string, unknown]) =>
    `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`
  return Object.entries(values).map(pair).join(', ').slice(0, maxCharacters)
}

export function briefArguments(json: string): string {
  const values = parseObject(json)
  return values ? briefValues(values) : gist(json)
}

/** A result is a sentence, a line of JSON, or one above the other. A failure is JSON with a message. */
export function outcome(result: string): string {
  const data = parseObject(result)
  if (!data) return gist(result)
  return typeof data.message === 'string' ? gist(data.message) : ''
}

/** Lays out the JSON that ends a text. */
export function indented(text: string): string {
  const lastLine = text.lastIndexOf('\n') + 1
  const data = parseObject(text.slice(lastLine))
  return data ? text.slice(0, lastLine) + JSON.stringify(data, null, 2) : text
}
