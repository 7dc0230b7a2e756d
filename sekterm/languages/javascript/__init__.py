"""JavaScript and TypeScript, with JSX and the script blocks of Vue and Svelte."""
