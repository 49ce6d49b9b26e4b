// The official MCP client, talking to a program that it starts.
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { serve } from '../peer/peer.mjs'

const client = new Client({ name: 'interop', version: '0' })

serve({
  async start ({ command, args }) {
    await client.connect(new StdioClientTransport({ command, args }))
    return (await client.listTools()).tools.map(tool => tool.name)
  },
  call: request => client.callTool(request),
  close: () => client.close()
})
