# socket.io and WebSocket servers.
language: javascript
packages: [socket.io, socket.io-client, ws, websocket, sockjs, express-ws]
types:
  socket.io.Server: ["socket.io()", "socket.io.listen()", "socket.io.Server.{of,listen}()", socket.io.Server.sockets]
  socket.io.Socket: ["socket.io.Server.{on,use}.param[1]", "socket.io-client{,.io,.connect}()"]
  ws.WebSocket: ["ws.{Server,WebSocketServer}.on.param[1]", "ws()", "sockjs.createServer.on.param[1]", "websocket.server.on.param[1].accept()"]
  http.IncomingMessage: ["ws.{Server,WebSocketServer}.on.param[2]", socket.io.Socket.request]
sources:
  - {match: "socket.io.Socket.{on,once}", at: "arg[2].param[*]", unless: {"arg[1]": "^(dis)?connect|error$"}}
  - {match: "socket.io.Socket.handshake.{query,auth,headers}"}
  - {match: "ws.WebSocket.{on,once,addEventListener}", at: "arg[2].param[1]", when: {"arg[1]": "^(message|data)$"}}
sinks:
  - {match: [ws, ws.WebSocket], at: "arg[1]!", kind: ssrf}
propagators:
  - {match: "socket.io.{Socket,Server}.emit"}
examples:
  - |
    const io = require("socket.io")(3000);
    const { exec } = require("child_process");
    io.on("connection", (socket) => {
      socket.on("run", (job) => exec(job.command)); // flow: command
      socket.on("disconnect", (reason) => exec("logger " + reason)); // clean
    });
