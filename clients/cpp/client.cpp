#include "clients/cpp/client.hpp"

#include <optional>
#include <utility>

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "everroad/v1/world_service.grpc.pb.h"

namespace everroad::client {
namespace {

using google::protobuf::Message;

constexpr int kConnectTimeoutMs = 5000;
constexpr int kKeepaliveMs = 10'000;

std::shared_ptr<grpc::Channel> open_channel(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectTimeoutMs);
  // Pings tell a paused world from a server that has vanished.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // The first frame of a large view is well over gRPC's usual 4 MB.
  arguments.SetMaxReceiveMessageSize(-1);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

/// Each method has a request type of its own, in the file of its service.
const google::protobuf::MethodDescriptor& method_taking(const google::protobuf::Descriptor& type) {
  for (int s = 0; s < type.file()->service_count(); ++s) {
    const google::protobuf::ServiceDescriptor& service = *type.file()->service(s);
    for (int m = 0; m < service.method_count(); ++m) {
      if (service.method(m)->input_type() == &type) return *service.method(m);
    }
  }
  throw std::logic_error(type.full_name() + " is not the request of a single call");
}

}  // namespace

Client::Client(std::string address)
    : address_(std::move(address)), channel_(open_channel(address_)) {}

std::unique_ptr<Message> Client::call(const Message& request) const {
  const google::protobuf::MethodDescriptor& method = method_taking(*request.GetDescriptor());
  const std::string path = "/" + method.service()->full_name() + "/" + method.name();
  std::unique_ptr<Message> response(google::protobuf::MessageFactory::generated_factory()
                                        ->GetPrototype(method.output_type())
                                        ->New());
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  grpc::Status status;
  const auto call = grpc::TemplatedGenericStub<Message, Message>(channel_).PrepareUnaryCall(
      &context, path, request, &queue);
  call->StartCall();
  call->Finish(response.get(), &status, &status);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  if (!status.ok()) fail(status.error_code(), status.error_message());
  return response;
}

void Client::fail(grpc::StatusCode code, const std::string& message) const {
  if (code == grpc::UNAVAILABLE && channel_->GetState(false) == GRPC_CHANNEL_TRANSIENT_FAILURE) {
    throw Error(code, "no server answers at " + address_ +
                          ": is `everroad serve` running there? (" + message + ")");
  }
  throw Error(code, code == grpc::UNAVAILABLE ? "lost " + address_ + ": " + message : message);
}

struct Stream::Call {
  grpc::ClientContext context;
  std::unique_ptr<grpc::ClientReader<v1::WatchResponse>> reader;
  std::optional<grpc::Status> ending;
};

Stream::Stream(Client client, const v1::WatchRequest& request)
    : client_(std::move(client)), call_(std::make_unique<Call>()) {
  call_->reader = v1::WorldService::NewStub(client_.channel_)->Watch(&call_->context, request);
}

Stream::~Stream() {
  call_->context.TryCancel();
}

v1::WatchResponse Stream::next() {
  if (!call_->ending) {
    if (v1::WatchResponse frame; call_->reader->Read(&frame)) return frame;
    call_->ending = call_->reader->Finish();
  }
  client_.fail(call_->ending->error_code(), call_->ending->error_message());
}

}  // namespace everroad::client
