// A model's Markdown, as elements. Only the lexer is borrowed: no HTML is ever made or parsed, so any that the
// model wrote shows as it was written.
import { Lexer, type MarkedToken, type Token } from 'marked'
import type { ComponentChildren } from 'preact'
import { useMemo } from 'preact/hooks'
import { Picture } from './picture'

/** Longer text is shown plain, since the lexer is slower than linear on some. */
const maxCharacters = 20_000
const maxDepth = 24

const sharedFiles = '/api/whale-craft/express/'

export function Markdown({ text }: { text: string }) {
  return useMemo(() => <div class="prose">{parse(text) ?? <p>{text}</p>}</div>, [text])
}

function parse(text: string): ComponentChildren {
  try {
    return text.length > maxCharacters ? null : renderAll(Lexer.lex(text, { gfm: true }), 0)
  } catch {
    return null // nested beyond the stack
  }
}

function renderAll(tokens: Token[], depth: number): ComponentChildren {
  return tokens.map((token) => (depth > maxDepth ? token.raw : render(token as MarkedToken, depth + 1)))
}

function render(token: MarkedToken, depth: number): ComponentChildren {
  const inside = (parent: { tokens: Token[] }) => renderAll(parent.tokens, depth)
  switch (token.type) {
    case 'space':
      return null
    case 'text':
      return token.tokens ? renderAll(token.tokens, depth) : token.raw
    case 'escape':
      return token.text
    case 'paragraph':
      return <p>{inside(token)}</p>
    case 'heading':
      return <p class="heading">{inside(token)}</p>
    case 'blockquote':
      return <blockquote>{inside(token)}</blockquote>
    case 'strong':
      return <strong>{inside(token)}</strong>
    case 'em':
      return <em>{inside(token)}</em>
    case 'del':
      return <del>{inside(token)}</del>
    case 'codespan':
      return <code>{token.text}</code>
    case 'code':
      return <pre>{token.text}</pre>
    case 'br':
      return <br />
    case 'hr':
      return <hr />
    case 'list': {
      const items = token.items.map((item) => <li>{inside(item)}</li>)
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>
    }
    case 'table':
      return (
        <table>
          {[token.header, ...token.rows].map((row) => (
            <tr>{row.map((cell) => (cell.header ? <th>{inside(cell)}</th> : <td>{inside(cell)}</td>))}</tr>
          ))}
        </table>
      )
    case 'link':
    case 'image':
      return reference(token.href, token.text, token.type === 'image' ? undefined : inside(token)) ?? token.raw
    case 'html':
      return token.block ? <p>{token.raw.trimEnd()}</p> : token.raw
    default:
      return token.raw
  }
}

/**
 * A link, or with no label an image. Only what Golem shares is shown inline, and it is fetched from here whatever
 * host the address names: to load any other would let a model send what it knows there.
 */
function reference(href: string, text: string, label?: ComponentChildren): ComponentChildren {
  const address = URL.canParse(href) ? new URL(href) : undefined
  if (address?.protocol !== 'http:' && address?.protocol !== 'https:') return null
  const shared = address.pathname.indexOf(sharedFiles)
  const bare = text === href && /\.(png|jpe?g|gif|webp|svg)$/i.test(address.pathname)
  if (shared >= 0 && (bare || !label)) return <Picture src={`.${address.pathname.slice(shared)}`} alt={text} />
  return (
    <a href={address.href} title={address.href} target="_blank" rel="noreferrer">
      {label ?? (text || href)}
    </a>
  )
}
