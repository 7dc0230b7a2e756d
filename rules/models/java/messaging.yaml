# What arrives over Netty, gRPC, JMS, Kafka, RabbitMQ and mail.
language: java
packages: [io.netty, io.grpc, javax.jms, jakarta.jms, org.apache.kafka, com.rabbitmq, javax.mail, jakarta.mail, com.amazonaws.services.lambda]
sources:
  - {match: "io.netty.handler.codec.http.{HttpRequest,FullHttpRequest}.{uri,getUri,headers,content}"}
  - {match: "io.netty.handler.codec.http.multipart.FileUpload.getFilename"}
  - {match: "{javax,jakarta}.jms.{Message,TextMessage,MapMessage}.{getText,getString,getStringProperty,getBody}"}
  - {match: "org.apache.kafka.clients.consumer.ConsumerRecord.{key,value}"}
  - {match: "com.rabbitmq.client.{Delivery,GetResponse}.getBody"}
  - {match: "{javax,jakarta}.mail.{Part,BodyPart,internet.MimeBodyPart}.getFileName"}
entrypoints:
  - {base: "io.netty.channel.{SimpleChannelInboundHandler,ChannelInboundHandlerAdapter,ChannelDuplexHandler}", names: [channelRead, channelRead0], taints: "param[2]"}
  - {base: "io.netty.handler.codec.{ByteToMessageDecoder,MessageToMessageDecoder,LengthFieldBasedFrameDecoder,ReplayingDecoder}", names: [decode], taints: "param[2]"}
  - {base: com.amazonaws.services.lambda.runtime.RequestHandler, names: [handleRequest], taints: "param[1]"}
  - {shape: ['', '^StreamObserver$'], taints: "param[1]"}
propagators:
  - {match: "io.netty.buffer.ByteBuf.{readBytes,getBytes}", from: self, to: ["arg[*]", return], text: true}
examples:
  - |
    import io.netty.channel.*;
    class Commands extends SimpleChannelInboundHandler<String> {
      protected void channelRead0(ChannelHandlerContext context, String line) throws Exception {
        Runtime.getRuntime().exec(line); // flow: command
        Runtime.getRuntime().exec(context.name()); // clean
      }
    }
