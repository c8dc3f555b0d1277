packages:
  - apps/*
  - packages/*

allowBuilds:
  esbuild: true
