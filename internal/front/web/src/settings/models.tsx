import { useState } from 'preact/hooks'
import { api, url } from '../api'
import { useResource } from '../hooks'
import type { Catalog, Model } from '../types'
import { Card, Loaded, Problem } from '../ui/controls'
import { Confirm, Opener } from '../ui/dialog'
import { Choice, Field, Form, type Values } from '../ui/form'
import { t } from '../words'
import { Entry } from './entry'

const path = 'api/mc/models'

const providers = [
  { alias: 'openai', label: 'OpenAI', type: 'openai', baseUrl: 'https://api.openai.com/v1' },
  { alias: 'anthropic', label: 'Anthropic', type: 'anthropic', baseUrl: 'https://api.anthropic.com/v1' },
  { alias: 'gemini', label: 'Gemini', type: 'gemini', baseUrl: 'https://generativelanguage.googleapis.com/v1beta' },
  { alias: 'deepseek', label: 'DeepSeek', type: 'openai', baseUrl: 'https://api.deepseek.com/v1' },
  { alias: 'ollama', label: 'Ollama', type: 'openai', baseUrl: 'http://127.0.0.1:11434/v1' },
  { alias: 'other', label: '', type: 'openai', baseUrl: '' },
] as const

export function Models() {
  const catalog = useResource<Catalog>(path)
  const editor = (model?: Model) => (close: () => void) => (
    <ModelForm model={model} save={(entry) => api<Catalog>('POST', path, entry).then(catalog.set).then(close)} />
  )
  return (
    <Card title={t.settings.tabs.models} about={t.models.about}>
      <Loaded from={catalog}>
        {({ models, error, default: usual }) => (
          <>
            <Problem fault={error} />
            {models.length === 0 && !error && <p class="none">{t.models.none}</p>}
            <ul class="list">
              {models.map((model) => (
                <Entry
                  key={model.key}
                  name={model.key}
                  kind={model.type}
                  detail={describe(model)}
                  isDefault={model.key === usual}
                  makeDefault={() => api<Catalog>('PATCH', path, { default: model.key }).then(catalog.set)}
                >
                  <Opener label={t.edit} icon="pencil">
                    {editor(model)}
                  </Opener>
                  <Confirm
                    label={t.remove}
                    icon="trash"
                    consequence={t.models.removeWarning(model.key)}
                    act={() => api<Catalog>('DELETE', url`api/mc/models/${model.key}`).then(catalog.set)}
                  />
                </Entry>
              ))}
            </ul>
            <div class="row">
              <Opener label={t.models.add}>{editor()}</Opener>
            </div>
          </>
        )}
      </Loaded>
    </Card>
  )
}

function describe({ upstreamModel, baseUrl, vision, price }: Model): string {
  const cost = price && t.models.price(price.input, price.output)
  return [upstreamModel, baseUrl, vision && t.models.vision, cost].filter(Boolean).join(' · ')
}

function ModelForm({ model, save }: { model?: Model; save(entry: object): Promise<unknown> }) {
  const [provider, setProvider] = useState<(typeof providers)[number]>(providers[0])
  const submit = (value: Values) =>
    save({
      ...model,
      key:
        model?.key ??
        (value('key').trim() ||
          `${provider.alias}.${value('upstreamModel')
            .trim()
            .replace(/[^\w-]+/g, '-')}`),
      type: model?.type ?? provider.type,
      upstreamModel: value('upstreamModel').trim(),
      baseUrl: value('baseUrl').trim(),
      apiKey: value('apiKey').trim(),
      vision: value('vision') !== '',
      price:
        value('input') || value('output')
          ? { input: Number(value('input')), output: Number(value('output')) }
          : undefined,
    })
  return (
    <Form submit={submit}>
      {!model && (
        <Choice
          label={t.models.provider}
          options={providers.map(({ alias, label }) => [alias, label || t.models.compatible])}
          onChange={(event) => setProvider(providers[event.currentTarget.selectedIndex] ?? providers[0])}
        />
      )}
      <Field
        label={t.models.upstream}
        hint={t.models.upstreamHint}
        name="upstreamModel"
        defaultValue={model?.upstreamModel}
        required
      />
      <Field
        key={provider.alias}
        label={t.models.baseUrl}
        name="baseUrl"
        type="url"
        defaultValue={model?.baseUrl ?? provider.baseUrl}
        required
      />
      <Field label={t.models.apiKey} hint={t.models.apiKeyHint} name="apiKey" type="password" />
      {!model && <Field label={t.models.key} hint={t.models.keyHint} name="key" />}
      <div class="columns">
        {(['input', 'output'] as const).map((side) => (
          <Field
            key={side}
            label={t.models[side]}
            name={side}
            type="number"
            min="0"
            step="any"
            defaultValue={model?.price?.[side]}
          />
        ))}
      </div>
      <label class="switch">
        <input type="checkbox" name="vision" defaultChecked={model?.vision} />
        {t.models.vision}
      </label>
    </Form>
  )
}
