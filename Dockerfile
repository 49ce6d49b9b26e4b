FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd cmd
COPY internal internal
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /golem ./cmd/golem

FROM alpine:3.22
# ffmpeg is for videos, and tzdata for schedules in the zone that TZ names.
RUN apk add --no-cache ffmpeg tzdata && adduser -D -u 1000 golem && install -d -o golem -m 700 /data
COPY --from=build /golem /usr/local/bin/golem
USER 1000
ENV GOLEM_HOME=/data
WORKDIR /data
VOLUME /data
EXPOSE 8787
ENTRYPOINT ["golem"]
CMD ["serve", "--listen", "0.0.0.0:8787"]
