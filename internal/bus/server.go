package bus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"manet/internal/setting"
)

// Server is a NATS server in this process, with a connection to it.
type Server struct {
	*server.Server
	Conn *nats.Conn
	log  *log
}

// Port returns a port as NATS takes it, to which 0 is its own usual one.
func Port(port int) int {
	if port == 0 {
		return server.RANDOM_PORT
	}
	return port
}

const startTime = 20 * time.Second

// Embed starts a server and connects to it.
func Embed(options *server.Options) (*Server, error) {
	options.NoSigs, options.NoSystemAccount = true, true
	takeTokenLiterally(options)
	inner, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	s := &Server{Server: inner, log: new(log)}
	s.SetLogger(s.log, false, false)
	isClustered := options.Cluster.Port != 0 // read now, as a server that has started writes its port there
	s.Start()
	for deadline := time.Now().Add(startTime); !s.ready(isClustered); time.Sleep(time.Millisecond) {
		if fatal := s.log.last(true); fatal != "" || time.Now().After(deadline) {
			s.Shutdown()
			return nil, errors.New("cannot listen: " + fatal[max(strings.LastIndex(fatal, "listen tcp"), 0):])
		}
	}
	token := nats.Token(options.Authorization)
	s.Conn, err = nats.Connect("", nats.InProcessServer(inner), token, nats.NoReconnect(), quiet())
	if err != nil {
		s.Shutdown()
		return nil, err
	}
	return s, nil
}

// ready is ReadyForConnections, which looks only every 25 ms.
func (s *Server) ready(isClustered bool) bool {
	return s.Addr() != nil && (!isClustered || s.ClusterAddr() != nil)
}

// Trouble returns the last error that the server logged, or nothing.
func (s *Server) Trouble() string { return s.log.last(false) }

// Close sends what is pending, and stops the server.
func (s *Server) Close() {
	_ = s.Conn.FlushTimeout(time.Second) // whoever misses a last message finds this process silent
	s.Conn.Close()
	s.Shutdown()
}

// HungUp is the trouble of a server that logged no error, but lost a route.
const HungUp = "a route was closed"

// log keeps a server's last error, and prints nothing.
type log struct {
	mu           sync.Mutex
	fatal, error string
}

func (l *log) last(fatal bool) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if fatal {
		return l.fatal
	}
	return l.error
}

func (l *log) keep(in *string, format string, args []any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	*in = fmt.Sprintf(format, args...)
}

func (l *log) Fatalf(format string, args ...any) { l.keep(&l.fatal, format, args) }
func (l *log) Errorf(format string, args ...any) { l.keep(&l.error, format, args) }
func (*log) Warnf(string, ...any)                {}
func (*log) Debugf(string, ...any)               {}
func (*log) Tracef(string, ...any)               {}

func (l *log) Noticef(format string, _ ...any) {
	if strings.Contains(format, "connection closed") && l.last(false) == "" {
		l.keep(&l.error, HungUp, nil)
	}
}

// Patience is how long a process waits for one that it joins, which may be starting too.
const Patience = 15 * time.Second

// Await returns as soon as something listens at an address. NATS itself would try only once a second.
func Await(ctx context.Context, address setting.Address) error {
	limited, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	for limited.Err() == nil {
		conn, err := new(net.Dialer).DialContext(limited, "tcp", address.String())
		if err == nil {
			return conn.Close()
		} else if dns, ok := errors.AsType[*net.DNSError](err); ok && dns.IsNotFound {
			return fmt.Errorf("there is no host %s", address.Host)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return cmp.Or(ctx.Err(), fmt.Errorf("nothing listens at %v", address))
}
