packages:
  - cli
  - client
  - dev/*
  - exercises
  - lab/*
  - library
  - notebooks
  - packages/*
  - projects/*
  - servers/*

# Versions that several packages must agree on.
catalog:
  "@modelcontextprotocol/client": ^2.6.0
  "@modelcontextprotocol/server": ^2.6.0
  "@types/better-sqlite3": ^7.6.13
  better-sqlite3: ^13.2.0
  zod: ^4.6.7

overrides:
  # LangGraph's checkpointer asks for 12, which compiles for minutes. 13 ships prebuilt.
  better-sqlite3: ^13.2.0

# The launcher decides when to install. Otherwise each build script would check, and might install.
verifyDepsBeforeRun: false

# These packages ship their binaries, so their install scripts have nothing to do.
allowBuilds:
  better-sqlite3: false
  esbuild: false
  pnpm: false
  protobufjs: false
