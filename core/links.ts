/** An engine's sockets, from the address of its console: `http://HOST:PORT/#token=TOKEN`. */
export function linksOf({ hostname, host, hash }: { hostname: string; host: string; hash: string }) {
  const token = /token=([\w-]+)/.exec(hash)?.[1] ?? "";
  return {
    token,
    api: `ws://${host}/api?token=${token}`,
    control: (port: number) => `ws://${hostname}:${port}/?token=${token}`,
    media: (path: string) => `${path}?token=${token}`,
    preview: (camera: string) => `ws://${host}/preview?token=${token}&camera=${encodeURIComponent(camera)}`,
  };
}
