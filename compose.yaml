# The game behind HTTPS. See "Docker" in docs/hosting.md.
services:
  game:
    build: .
    init: true
    restart: unless-stopped
    environment:
      DRAGONS_PUBLIC_URL: &address ${DRAGONS_PUBLIC_URL:?write it in .env, such as https://dragons.example.org}
      # Docker gives Caddy an address in one of these. The game's own port is not published.
      DRAGONS_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - world:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - game
    environment:
      DRAGONS_PUBLIC_URL: *address
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  world:
  certificates:
