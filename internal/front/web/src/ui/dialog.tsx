import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { t } from '../words'
import { IconButton } from './controls'
import { Form } from './form'
import type { IconName } from './icon'

interface DialogProps {
  title: string
  close(): void
  children: ComponentChildren
}

/** Modal for as long as it is rendered. The browser keeps the focus inside, and gives it back on closing. */
export function Dialog({ title, close, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = element.current
    dialog?.showModal()
    return () => dialog?.close()
  }, [])
  return (
    <dialog ref={element} aria-label={title} onClose={close}>
      <h2>{title}</h2>
      {children}
      <IconButton icon="cross" label={t.close} onClick={close} />
    </dialog>
  )
}

interface OpenerProps {
  label: string
  /** Shown in place of the label. */
  icon?: IconName
  children: (close: () => void) => ComponentChildren
}

/** A button with the dialog that it opens. */
export function Opener({ label, icon, children }: OpenerProps) {
  const [open, setOpen] = useState(false)
  const close = () => setOpen(false)
  return (
    <>
      {icon ? (
        <IconButton icon={icon} label={label} onClick={() => setOpen(true)} />
      ) : (
        <button type="button" onClick={() => setOpen(true)}>
          {label}
        </button>
      )}
      {open && (
        <Dialog title={label} close={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  )
}

interface ConfirmProps extends Omit<OpenerProps, 'children'> {
  consequence: string
  act(): Promise<unknown>
}

/** A button for what cannot be undone. */
export function Confirm({ consequence, act, ...opener }: ConfirmProps) {
  return (
    <Opener {...opener}>
      {(close) => (
        <Form
          danger
          label={t.confirm}
          submit={() => act().then(close)}
          beside={
            <button type="button" autofocus onClick={close}>
              {t.cancel}
            </button>
          }
        >
          <p>{consequence}</p>
        </Form>
      )}
    </Opener>
  )
}
