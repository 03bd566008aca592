# `docker compose up` runs the bridge and prints its pairing code. See docs/guide/hosting.md.
name: sidearm

services:
  bridge:
    build: .
    restart: unless-stopped
    # Any SIDEARM_* setting may go in .env.
    env_file:
      - path: .env
        required: false
    environment:
      SIDEARM_HOST: 0.0.0.0
      SIDEARM_PORT: 8765
      SIDEARM_DATA_DIR: /data
    ports:
      - 127.0.0.1:8765:8765
    volumes:
      - journal:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    profiles: [tls]
    restart: unless-stopped
    depends_on:
      bridge:
        condition: service_healthy
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  journal:
  certificates:
