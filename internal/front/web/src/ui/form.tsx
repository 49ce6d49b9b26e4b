import type { ComponentChildren, InputHTMLAttributes, SelectHTMLAttributes, TextareaHTMLAttributes } from 'preact'
import { useId } from 'preact/hooks'
import { useAction } from '../hooks'
import { t } from '../words'
import { Problem } from './controls'

/** Reads a field by its name. One that is absent, or a box that is not ticked, is ''. */
export type Values = (name: string) => string

export function valuesOf(form: HTMLFormElement): Values {
  const data = new FormData(form)
  return (name) => String(data.get(name) ?? '')
}

interface FormProps {
  submit(value: Values): Promise<unknown>
  label?: string
  /** What is said once it has worked. */
  done?: string
  danger?: boolean
  /** More buttons. */
  beside?: ComponentChildren
  children?: ComponentChildren
}

export function Form({ submit, label = t.save, done = t.saved, danger, beside, children }: FormProps) {
  const action = useAction()
  return (
    <form
      class="form"
      onInput={() => action.done && action.reset()}
      onSubmit={(event) => {
        event.preventDefault()
        event.stopPropagation() // a dialog's form may lie within another
        const value = valuesOf(event.currentTarget)
        if (!action.busy) action.run(() => submit(value))
      }}
    >
      {children}
      <Problem fault={action.fault} />
      <div class="row">
        <button type="submit" class={danger ? 'danger' : 'primary'} aria-disabled={action.busy}>
          {label}
        </button>
        {beside}
        <output class="muted">{action.done && done}</output>
      </div>
    </form>
  )
}

interface Labelled {
  label: string
  hint?: string
}

type Wiring = { id: string; 'aria-describedby'?: string }

function Frame({ label, hint, children }: Labelled & { children: (wiring: Wiring) => ComponentChildren }) {
  const id = useId()
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  )
}

export function Field({ label, hint, ...input }: Labelled & InputHTMLAttributes<HTMLInputElement>) {
  return (
    <Frame label={label} hint={hint}>
      {(wiring) => <input autocomplete="off" autocapitalize="off" spellcheck={false} {...wiring} {...input} />}
    </Frame>
  )
}

export function TextField({ label, hint, ...area }: Labelled & TextareaHTMLAttributes<HTMLTextAreaElement>) {
  return (
    <Frame label={label} hint={hint}>
      {(wiring) => <textarea autocapitalize="off" spellcheck={false} {...wiring} {...area} />}
    </Frame>
  )
}

interface ChoiceProps extends Labelled, Pick<SelectHTMLAttributes<HTMLSelectElement>, 'name' | 'onChange'> {
  options: [value: string, label: string][]
  /** The value at first. After that it is the user's. */
  initial?: string
}

export function Choice({ label, hint, options, initial, ...select }: ChoiceProps) {
  return (
    <Frame label={label} hint={hint}>
      {(wiring) => (
        <select {...wiring} {...select}>
          {options.map(([value, text]) => (
            <option key={value} value={value} selected={value === initial || undefined}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Frame>
  )
}
