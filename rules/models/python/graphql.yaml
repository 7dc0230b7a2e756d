language: python
packages: [graphene, graphene_django, strawberry, ariadne]
entrypoints:
  - {decorator: "strawberry.{field,mutation,subscription}", taints: "param[*]", skips: ["strawberry.{Info,types.Info}", "*.Info"]}
  - {decorator: "ariadne.{QueryType,MutationType,ObjectType}.field", taints: "param[3..]"}
  - {base: graphene.Mutation, names: [mutate], taints: "param[2..]"}
  - {shape: [info], taints: "param[2..]"}
  - {shape: ["root|parent|_|obj", "_?info"], taints: "param[3..]"}
examples:
  - |
    import graphene

    class Query(graphene.ObjectType):
        def resolve_report(self, info, name):
            open(info.field_name)  # clean
            return open(name)  # flow: path
