import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { useAction } from '../hooks'
import { recall, remember } from '../storage'
import { Problem } from '../ui/controls'
import { Icon } from '../ui/icon'
import { t } from '../words'

interface Props {
  /** Names the draft, which outlasts a reload. */
  id: string
  send(text: string): Promise<unknown>
  /** Set during a turn. */
  cancel?: () => Promise<unknown>
  /** Requests that a click puts into the box. */
  suggestions?: string[]
}

/** The key code while an input method has the keyboard. Safari reports nothing else on the Enter that picks a word. */
const composing = 229

export function Composer({ id, send, cancel, suggestions }: Props) {
  const [draft, setDraft] = useState(recall(`draft.${id}`))
  const action = useAction()
  const box = useRef<HTMLTextAreaElement>(null)
  const write = (text: string) => {
    remember(`draft.${id}`, text)
    setDraft(text)
  }

  useLayoutEffect(() => {
    if (matchMedia('(pointer: fine)').matches) box.current?.focus() // a phone would raise its keyboard
  }, [])

  async function submit(event: Event) {
    event.preventDefault()
    const text = box.current?.value.trim()
    if (!text) return
    write('')
    if (!(await action.run(() => send(text)))) write(`${text}\n${recall(`draft.${id}`)}`.trim())
  }

  function press(event: KeyboardEvent) {
    if (event.isComposing || event.keyCode === composing) return
    if (event.key === 'Enter' && !event.shiftKey) submit(event)
    if (event.key === 'Escape' && cancel) action.run(cancel)
  }

  return (
    <div class="composer">
      <Problem fault={action.fault} />
      <form onSubmit={submit}>
        <div class="grows" data-text={draft}>
          <textarea
            ref={box}
            rows={1}
            value={draft}
            aria-label={t.chat.message}
            placeholder={cancel ? t.chat.interject : t.chat.prompt}
            onInput={(event) => write(event.currentTarget.value)}
            onKeyDown={press}
          />
        </div>
        {cancel && (
          <button
            type="button"
            class="square"
            aria-label={t.chat.cancel}
            title={t.chat.cancelHint}
            onClick={() => action.run(cancel)}
          >
            <Icon name="square" />
          </button>
        )}
        <button type="submit" class="primary square" aria-label={t.chat.send} disabled={!draft.trim()}>
          <Icon name="send" />
        </button>
      </form>
      {suggestions && (
        <div class="row suggestions">
          {suggestions.map((text) => (
            <button
              key={text}
              type="button"
              onClick={() => {
                write(text)
                box.current?.focus()
              }}
            >
              {text}
            </button>
          ))}
        </div>
      )}
    </div>
  )
}
