# gRPC, Connect and Twirp. A service's interface is generated code, so its methods are found by shape.
language: go
packages: [google.golang.org/grpc, connectrpc.com/connect, github.com/bufbuild/connect-go, github.com/twitchtv/twirp]
sources:
  - {match: "google.golang.org/grpc/metadata.{FromIncomingContext,ValueFromIncomingContext}"}
  - {match: "{connectrpc.com/connect,github.com/bufbuild/connect-go}.Request.{Msg,Header}"}
entrypoints:
  - {shape: ['^context\.Context$', '^\w+\.\w+(Request|Req)$(?<!http\.Request)'], taints: "param[2]"}
  - {shape: ['^\w+\.\w+(Request|Req)$(?<!http\.Request)', '^\w+\.\w+_\w+Server$'], taints: "param[1]"}
examples:
  - |
    package main
    import ("context"; "os"; _ "google.golang.org/grpc"; "example.com/files/pb")
    type server struct{ root string }
    func (s *server) Read(ctx context.Context, request *pb.ReadRequest) (*pb.ReadReply, error) {
      os.ReadFile(s.root + request.GetName()) // flow: path
      os.ReadFile(s.root) // clean
      return nil, nil
    }
