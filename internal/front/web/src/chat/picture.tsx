import { useState } from 'preact/hooks'
import { Dialog } from '../ui/dialog'
import { t } from '../words'

/** An image that a click enlarges. */
export function Picture({ src, alt }: { src: string; alt?: string }) {
  const [large, setLarge] = useState(false)
  const image = <img src={src} alt={alt || t.chat.image} />
  return (
    <>
      <button type="button" class="picture" onClick={() => setLarge(true)}>
        {image}
      </button>
      {large && (
        <Dialog title={alt || t.chat.image} close={() => setLarge(false)}>
          {image}
        </Dialog>
      )}
    </>
  )
}
