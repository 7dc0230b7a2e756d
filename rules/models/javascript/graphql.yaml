# GraphQL resolvers, tRPC procedures and Meteor methods.
language: javascript
packages: [graphql, apollo-server, apollo-server-express, "@apollo/server", graphql-yoga, express-graphql, "@graphql-tools", graphql-tools, mercurius, "@trpc/server", meteor/meteor]
entrypoints:
  - {shape: ['^(_+|_?parent|_?root|_?obj|_?source)$', '^(_?args|\{.*)$'], taints: "param[2]"}
  - {call: "{express-graphql,express-graphql.graphqlHTTP}", handler: "arg[1].rootValue[*]", taints: "param[1]"}
  - {shape: ['^\{(ctx,)?input\b'], taints: "param[1].input"}
  - {call: "{meteor/meteor.,}Meteor.methods", handler: "arg[1][*]", taints: "param[*]"}
examples:
  - |
    const { ApolloServer } = require("@apollo/server");
    const fs = require("fs");
    const Query = {
      page: (parent, { name }) => fs.readFileSync(name), // flow: path
      own: (parent, args) => fs.readFileSync(parent.file), // clean
    };
    new ApolloServer({ resolvers: { Query } });
