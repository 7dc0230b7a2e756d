# Collections, streams, optionals and futures. All of them are containers of their values, and
# most are matched by method name, since their types are often inferred.
language: java
sequences:
  - match: "java.util.{ArrayList,LinkedList,Vector,Stack,ArrayDeque,concurrent.CopyOnWriteArrayList,concurrent.LinkedBlockingQueue,concurrent.ConcurrentLinkedQueue}"
    does: new
    when: {"arg[1]": absent}
  - {match: "*.{remove,removeElementAt}", does: remove, when: {"arg[1]": present}}
  - {match: "*.remove", does: remove_first, when: {"arg[1]": absent}}
  - {match: "*.{removeFirst,poll,pollFirst}", does: remove_first}
  - {match: "*.{removeLast,pollLast}", does: remove_last}
  - {match: "*.{addFirst,offerFirst}", does: insert_first}
  - {match: "*.{clear,removeAllElements}", does: clear}
  - {match: "*.sort", does: reorder}
  - {match: "*.add", does: reorder, when: {"arg[2]": present}}
propagators:
  - {match: "*.{add,addLast,addElement,offer,offerLast,push,put}", from: "arg[1]", to: "self[end]", when: {"arg[2]": absent}}
  - {match: "*.{addFirst,offerFirst}", from: "arg[1]", to: "self[0]"}
  - {match: "*.add", from: "arg[2]", to: "self[*]", when: {"arg[2]": present}}
  - {match: "*.{set,complete}", from: "arg[1]", to: "self[0]", when: {"arg[2]": absent}}
  - {match: "*.{put,set,putIfAbsent,setProperty,setAttribute,merge}", from: "arg[2]", to: "self[arg[1]]", when: {"arg[2]": present}}
  - {match: "*.{put,putIfAbsent}", from: "arg[1]", to: "self[key]", when: {"arg[2]": present}}
  - {match: "java.util.{Map,HashMap,LinkedHashMap,TreeMap,concurrent.ConcurrentHashMap}.replace", from: "arg[-1]", to: "self[arg[1]]"}
  - {match: "*.{put,add}", from: self, to: return}
  - {match: "*.{computeIfAbsent,compute}", from: "arg[2].return", to: ["self[arg[1]]", return]}
  - {match: "*.computeIfAbsent", from: "arg[1]", to: "arg[2].param[1]"}
  - {match: "*.addAll", from: "arg[-1][item]", to: "self[*]"}
  - {match: "*.putAll", from: "arg[1]", to: self}
  - {match: java.util.Collections.addAll, from: "arg[2..]", to: "arg[1][*]"}
  - {match: java.util.Arrays.fill, from: "arg[-1]", to: "arg[1][*]"}
  - {match: "*.{get,elementAt,remove,getAttribute,getOrDefault,computeIfAbsent,getIfPresent}", from: "self[arg[1]]", when: {"arg[1]": present}}
  - {match: "*.getOrDefault", from: "arg[2]"}
  - {match: "*.{get,remove,join}", from: "self[*]", when: {"arg[1]": absent}}
  - {match: "*.{next,nextElement,previous,peek,poll,pop,take,element,first,last,firstElement,lastElement}", from: "self[*]"}
  - {match: "*.{getFirst,getLast,removeFirst,removeLast,pollFirst,pollLast,peekFirst,peekLast}", from: "self[*]"}
  - {match: "*.{orElse,orElseGet,orElseThrow,block,getNow}", from: "self[*]"}
  - {match: "*.orElse", from: "arg[1]"}
  - {match: "*.orElseGet", from: "arg[1].return"}
  - {match: "*.{keySet,keys,stringPropertyNames,propertyNames}", from: "self[key]", to: "return[*]"}
  - {match: "*.{values,elements,iterator,listIterator,stream,parallelStream,subList,toList}", from: "self[*]", to: "return[*]"}
  - {match: "*.{filter,sorted,distinct,limit,skip,findFirst,findAny,parallel}", from: "self[*]", to: "return[*]"}
  - {match: "*.{toArray,collect}", from: self}
  - {match: "*.entrySet", from: "self[*]", to: "return[*].value"}
  - {match: "*.entrySet", from: "self[key]", to: "return[*].key"}
  - {match: "java.util.Map.Entry.getKey", from: self.key}
  - {match: "java.util.Map.Entry.getValue", from: self.value}
  - match: "*.{forEach,forEachOrdered,forEachRemaining,ifPresent,ifPresentOrElse,filter,map,flatMap,anyMatch,allMatch,thenApply,thenAccept,thenCompose,thenApplyAsync,thenAcceptAsync,whenComplete,subscribe,doOnNext}"
    from: "self[*]"
    to: "arg[1].param[1]"
  - {match: "*.forEach", from: "self[key]", to: "arg[1].param[1]"}
  - {match: "*.forEach", from: "self[*]", to: "arg[1].param[2]"}
  - {match: "*.{map,thenApply,thenApplyAsync,submit,supplyAsync,fromCallable,withInitial}", from: "arg[1].return", to: "return[*]"}
  - {match: "*.{flatMap,thenCompose}", from: "arg[1].return[*]", to: "return[*]"}
  - {match: "java.util.{Arrays.asList,List.of,Set.of,stream.Stream.of}", from: "arg[*]", to: "return[*]"}
  - match: ["java.util.Optional.{of,ofNullable}", "java.util.Collections.{singleton,singletonList}", java.util.concurrent.CompletableFuture.completedFuture, java.util.concurrent.atomic.AtomicReference]
    from: "arg[1]"
    to: "return[0]"
  - {match: [java.util.Map.of, java.util.Collections.singletonMap], from: "arg[2]", to: "return[arg[1]]"}
  - {match: java.util.Map.of, from: "arg[4]", to: "return[arg[3]]"}
  - {match: java.util.Map.of, from: "arg[6..]", to: "return[*]"}
  - match:
      - "java.util.{ArrayList,LinkedList,Vector,ArrayDeque,HashSet,LinkedHashSet,TreeSet,HashMap,LinkedHashMap,TreeMap}"
      - "java.util.{List,Set,Map}.copyOf"
      - "java.util.Arrays.{copyOf,stream}"
      - "java.util.Collections.{unmodifiableList,unmodifiableSet,unmodifiableMap,synchronizedList,synchronizedMap,list,enumeration}"
    from: "arg[1]"
guards:
  - {match: "*.{contains,containsKey}", at: "arg[1]", when: {self: constant}, clears: all}
examples:
  - |
    import java.util.*;
    import javax.servlet.http.HttpServletRequest;
    class Jobs {
      static final Set<String> KNOWN = Set.of("date", "uptime");
      void run(HttpServletRequest request, Runtime runtime) throws Exception {
        String job = request.getParameter("job");
        Map<String, String> named = new HashMap<>();
        named.put("asked", job);
        named.put("usual", "date");
        runtime.exec(named.get("asked")); // flow: command
        runtime.exec(named.get("usual")); // clean
        for (Map.Entry<String, String> entry : named.entrySet()) {
          runtime.exec(entry.getValue()); // flow: command
          runtime.exec(entry.getKey()); // clean
        }
        List<String> queue = new ArrayList<>();
        queue.add("date");
        queue.add(job);
        runtime.exec(queue.get(0)); // clean
        queue.remove(0);
        runtime.exec(queue.get(0)); // flow: command
        queue.stream().map(each -> each.trim()).forEach(each -> runtime.exec(each)); // flow: command
        runtime.exec(Optional.ofNullable(job).orElse("date")); // flow: command
        if (KNOWN.contains(job)) runtime.exec(job); // clean
      }
    }
