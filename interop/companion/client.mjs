// The official MCP client, set up from an entry of mcpServers as a desktop program would be.
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { serve } from '../peer/peer.mjs'

const client = new Client({ name: 'interop', version: '0' })

await serve({
  async start ({ command, args, url, headers }) {
    await client.connect(url ? new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }) : new StdioClientTransport({ command, args }))
    return (await client.listTools()).tools
  },

  // The client's own time limit stays as it is, and progress does not extend it.
  async call (request) {
    const progress = []
    const result = await client.callTool(request, undefined, { onprogress: ({ message }) => progress.push(message) })
    return { ...result, progress }
  },

  close: () => client.close()
})
