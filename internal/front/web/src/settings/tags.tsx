import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { useAction } from '../hooks'
import { IconButton, Problem } from '../ui/controls'
import { Field, Form } from '../ui/form'
import { t } from '../words'

interface Props {
  label: string
  hint?: string
  tags: string[]
  set(tags: string[]): Promise<unknown>
  /** More buttons. */
  children?: ComponentChildren
}

/** A list of short entries, each saved as it is added or removed. */
export function Tags({ label, hint, tags, set, children }: Props) {
  const [typed, setTyped] = useState('')
  const removal = useAction()
  const add = () => set([...new Set([...tags, typed.trim()])]).then(() => setTyped(''))
  return (
    <>
      <ul class="row">
        {tags.map((tag) => (
          <li key={tag} class="chip">
            <code>{tag}</code>
            <IconButton
              icon="cross"
              label={`${t.remove} ${tag}`}
              onClick={() => removal.busy || removal.run(() => set(tags.filter((other) => other !== tag)))}
            />
          </li>
        ))}
      </ul>
      <Problem fault={removal.fault} />
      <Form label={t.add} submit={add} beside={children}>
        <Field
          label={label}
          hint={hint}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          required
        />
      </Form>
    </>
  )
}
