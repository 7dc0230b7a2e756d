# Vue and Svelte. A component need not import its framework, so this always applies.
language: javascript
sources:
  - match: [$route, "{vue-router.,}useRoute.{query,params,hash,fullPath}", "$page.{params,url.searchParams,url.hash}"]
    kinds: [dom-xss, selector, code, redirect, pollution, template]
sinks:
  - {match: "{vue,Vue}.compile", kind: template}
  - {match: ["{vue,Vue}{,.createApp,.extend}"], at: "arg[1].template", kind: template, when: {"arg[1].template": present}}
propagators:
  - {match: "vue.{ref,shallowRef}", from: "arg[1]"}
  - {match: ["vue.{reactive,unref,toRefs}", $state, $derived], from: "arg[1]"}
  - {match: "{vue.,}computed", from: "arg[1].return"}
examples:
  - Setup.vue: |
      <template>
        <p>{{ note }}</p>
        <p v-html="note"></p> <!-- flow: dom-xss -->
      </template>
      <script setup lang="ts">
      import { computed } from "vue";
      import { useRoute } from "vue-router";
      const route = useRoute();
      const note = computed(() => route.query.note as string);
      </script>
  - Note.svelte: |
      <script>
        const note = location.hash;
        const fixed = "<b>Note</b>";
      </script>
      {@html fixed}
      {@html note} <!-- flow: dom-xss -->
