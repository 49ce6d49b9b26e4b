package proto_test

import (
	"bytes"
	"compress/zlib"
	"crypto/rand"
	"crypto/rsa"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

func TestFramesSurviveAnySplitCompressionAndEncryption(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		out, tapped := proto.Pipe()
		fed, in := proto.Pipe()
		sender, receiver := proto.NewConn(out), proto.NewConn(in)
		threshold := rapid.IntRange(-1, 64).Draw(t, "threshold")
		sender.SetCompression(threshold)
		receiver.SetCompression(threshold)
		if rapid.Bool().Draw(t, "encrypted") {
			secret := rapid.SliceOfN(rapid.Byte(), 16, 16).Draw(t, "secret")
			_, _ = sender.Encrypt(secret), receiver.Encrypt(secret)
		}
		bodies := rapid.SliceOfN(rapid.SliceOfN(rapid.Byte(), 0, 300), 1, 8).Draw(t, "bodies")
		for i, body := range bodies {
			_ = sender.WriteFrame(proto.Frame{ID: int32(i * 50), Body: body})
		}
		stream, _ := tapped.Drain(nil)
		var got [][]byte
		for piece := range slices.Chunk(stream, rapid.IntRange(1, 100).Draw(t, "piece")) {
			_ = fed.Write(piece)
			for f, ok, err := receiver.ReadFrame(); ok || err != nil; f, ok, err = receiver.ReadFrame() {
				if err != nil || f.ID != int32(len(got)*50) {
					t.Fatalf("frame %d has id %d: %v", len(got), f.ID, err)
				}
				got = append(got, f.Clone().Body)
			}
		}
		if !slices.EqualFunc(got, bodies, bytes.Equal) {
			t.Fatalf("got %x", got)
		}
	})
}

// compressedFrame claims one size and holds so many zeros.
func compressedFrame(claimed uint32, held int) []byte {
	payload := bytes.NewBuffer(binary.AppendUvarint(nil, uint64(claimed)))
	w, _ := zlib.NewWriterLevel(payload, zlib.BestSpeed)
	_, _ = w.Write(make([]byte, held))
	_ = w.Close()
	return append(binary.AppendUvarint(nil, uint64(payload.Len())), payload.Bytes()...)
}

func TestCompressionBombsCostOneFrameAndLittleMemory(t *testing.T) {
	for want, bomb := range map[string][]byte{
		"holds more than the 300 bytes": compressedFrame(300, 4<<20),
		"claim to hold 8388609":         compressedFrame(proto.MaxPacket+1, proto.MaxPacket+1),
		"claim to hold 8000000":         compressedFrame(8_000_000, 10),
		"claim to hold -1":              compressedFrame(1<<32-1, 10),
		"decompress 300 bytes":          compressedFrame(300, 299),
		"invalid header":                {4, 10, 1, 2, 3},
		"cut short":                     {0},
	} {
		theirs, ours := proto.Pipe()
		conn := proto.NewConn(ours)
		conn.SetCompression(256)
		must(t, theirs.Write(bomb), theirs.Write(compressedFrame(300, 300)))
		var err error
		if used := allocated(func() { _, _, err = conn.ReadFrame() }); used > 1<<20 {
			t.Errorf("%s: it took %d bytes", want, used)
		}
		if _, ok := errors.AsType[*proto.PacketError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if f, _, err := conn.ReadFrame(); err != nil || len(f.Body) != 299 {
			t.Errorf("%s: the next frame has %d bytes: %v", want, len(f.Body), err)
		}
	}
}

func TestHowAConnectionEnds(t *testing.T) {
	for last, want := range map[string]error{"": io.EOF, "\x05ab": io.ErrUnexpectedEOF, "\xff\xff\xff\x01": proto.ErrFraming} {
		theirs, ours := proto.Pipe()
		conn := proto.NewConn(ours)
		must(t, theirs.Write([]byte("\x01\x07"+last)), theirs.Close())
		if f, err := conn.AwaitFrame(t.Context()); err != nil || f.ID != 7 {
			t.Errorf("the last whole frame is %v, %v", f, err)
		}
		if _, err := conn.AwaitFrame(t.Context()); !errors.Is(err, want) {
			t.Errorf("after %q: got %v, want %v", last, err, want)
		}
	}
}

func TestAFrameTooLargeToSendLeavesTheConnectionUsable(t *testing.T) {
	client, server := playing(data.Latest())
	if _, ok := errors.AsType[*proto.PacketError](client.WriteFrame(proto.Frame{Body: make([]byte, proto.MaxFrame)})); !ok {
		t.Error("it is not refused")
	}
	must(t, client.Send(&proto.TickEnd{}))
	if p, err := server.Receive(); p == nil {
		t.Errorf("the next packet is lost: %v", err)
	}
}

func TestLoginAndReconfigurationMoveBothEndsAndTheTap(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	must(t, err)
	game := data.Latest()
	a, b := proto.Pipe()
	client, server := proto.NewSession(a, game, proto.Client), proto.NewSession(b, game, proto.Server)
	var tapped []proto.State
	client.Tap = func(_ proto.Direction, state proto.State, _ proto.Frame) { tapped = append(tapped, state) }
	// The packets are all sent before any is read, as they may arrive in one piece.
	pass := func(from, to *proto.Session, packets ...proto.Packet) (last proto.Packet) {
		t.Helper()
		for _, p := range packets {
			must(t, from.Send(p))
		}
		for range packets {
			last, err = to.Await(t.Context())
			must(t, err)
		}
		return last
	}
	pass(client, server, proto.Address{Host: "a"}.Handshake(game, proto.IntentLogin), &proto.LoginStart{Name: "Alex"})
	request, err := proto.NewEncryptionRequest(key, false)
	must(t, err)
	response, secret, err := pass(server, client, request).(*proto.EncryptionRequest).Answer()
	must(t, err)
	if _, err := request.Open(key, &proto.EncryptionResponse{Secret: response.Secret, VerifyToken: response.Secret}); err == nil {
		t.Error("a wrong token is accepted")
	}
	opened, err := request.Open(key, pass(client, server, response).(*proto.EncryptionResponse))
	must(t, err, client.Encrypt(secret), server.Encrypt(opened))
	pass(server, client, &proto.SetCompression{Threshold: 4}, &proto.LoginSuccess{Name: "Alex"})
	pass(client, server, &proto.LoginAcknowledged{})
	pass(server, client, &proto.FinishConfiguration{})
	pass(client, server, &proto.FinishConfiguration{})
	pass(server, client, &proto.StartConfiguration{})
	pass(client, server, &proto.TickEnd{}, &proto.ConfigurationAcknowledged{})
	if err := client.Send(&proto.TickEnd{}); !errors.Is(err, proto.ErrNoSuchPacket) {
		t.Errorf("a packet of play after the acknowledgement gives %v", err)
	}
	if want := []proto.State{proto.Configuration, proto.Configuration, proto.Play, proto.Play, proto.Play}; !slices.Equal(tapped, want) {
		t.Errorf("the tap saw %v", tapped)
	}
}

func TestServerHashIsPrintedAsJavaDoes(t *testing.T) {
	for id, want := range map[string]string{
		"Notch": "4ed1f46bbe04bc756bcb17c0c7ce3e4632f06a48",
		"jeb_":  "-7c9d5b0044c130109a5d7b5fb5c317c02b4e28c1",
		"simon": "88e16a1019277b15d58faf0541e11910eb756f6",
	} {
		if got := (&proto.EncryptionRequest{ServerID: id}).ServerHash(nil); got != want {
			t.Errorf("%s: got %s", id, got)
		}
	}
}

func TestASocketNeverBlocksAndDeliversItsLastWords(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, theirs := net.Pipe()
		stream := proto.Socket(ours)
		must(t, stream.Write([]byte("good")), stream.Write([]byte("bye")))
		if synctest.Wait(); stream.Backlog() != 7 {
			t.Errorf("the backlog is %d", stream.Backlog())
		}
		must(t, stream.Close())
		if got, _ := io.ReadAll(theirs); string(got) != "goodbye" {
			t.Errorf("the peer got %q", got)
		}
		<-stream.Done()
	})
}

func TestBatchesArriveInOrderThoughThePeerFallsBehind(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	ours, dialErr := net.Dial("tcp", listener.Addr().String())
	theirs, acceptErr := listener.Accept()
	must(t, dialErr, acceptErr)
	defer theirs.Close()
	must(t, ours.(*net.TCPConn).SetWriteBuffer(64<<10))

	stream, want := proto.Socket(ours), []byte(nil)
	for _, size := range []int{10, 1 << 20, 10} { // the second is more than the system takes at once
		piece := make([]byte, size)
		_, _ = rand.Read(piece)
		want = append(want, piece...)
		proto.Batch(stream, func() { must(t, stream.Write(piece[:5]), stream.Write(piece[5:])) })
	}
	got := make([]byte, len(want))
	if _, err := io.ReadFull(theirs, got); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the peer got other bytes: %v", err)
	}
	proto.Batch(stream, func() { must(t, stream.Write([]byte("bye")), stream.Close()) })
	if last, _ := io.ReadAll(theirs); string(last) != "bye" {
		t.Errorf("the last words are %q", last)
	}
}

func TestASocketHoldsBackAPeerThatFloodsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, theirs := net.Pipe()
		stream := proto.Socket(ours)
		go func() { _, _ = theirs.Write(make([]byte, 8<<20)) }()
		synctest.Wait()
		if got, _ := stream.Drain(nil); len(got) == 0 || len(got) > 2<<20 {
			t.Errorf("%d bytes were read ahead", len(got))
		}
		must(t, stream.Write([]byte("never read")), stream.Close())
		<-stream.Done()
	})
}

func FuzzFrames(f *testing.F) {
	f.Add(compressedFrame(300, 300), true)
	f.Add([]byte{2, 1, 2, 1, 9}, false)
	f.Fuzz(func(t *testing.T, stream []byte, compressed bool) {
		theirs, ours := proto.Pipe()
		conn := proto.NewConn(ours)
		if compressed {
			conn.SetCompression(1)
		}
		must(t, theirs.Write(stream), theirs.Close())
		for range len(stream) + 1 {
			_, _, err := conn.ReadFrame()
			if _, oneFrame := errors.AsType[*proto.PacketError](err); err != nil && !oneFrame {
				return
			}
		}
		t.Error("the stream never ends")
	})
}
