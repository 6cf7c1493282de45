// The classic model of docs/model.md in plain optimised C++: the yardstick for manet's speed.
// It runs on a binary heap or, built with -DNS3, on ns-3's scheduler. It trusts its input:
// under 32,768 senders, 2^20 packets from each and 2^26 ticks.
//
//   g++ -O3 -march=native -std=c++17 baseline.cc -o heap
//   g++ -O3 -march=native -std=c++17 -DNS3 baseline.cc -o ns3 -lns3-core   (Debian: libns3-dev)
//   ./heap SOURCES RECEIVERS MULES DIMENSION LAYOUT < INPUT
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <vector>
#ifdef NS3
#include <ns3/core-module.h>
#endif

namespace {

enum Kind { TransmissionEnd, SenderInit, PropagationEnd, Move };

struct Flow { int packets = 0, size = 0, sent = 0; std::vector<int> route; int64_t delivered = 0, delay = 0; };
struct Packet { int source, number, born, hop, propagation, next; };
struct Router { int x, y, heading, head = -1, tail = -1; bool busy = false; };

int sources, mules, dimension, now, freePackets = -1;
int64_t undelivered, events;
std::vector<Flow> flows;
std::vector<Packet> packets;
std::vector<Router> routers;
std::vector<bool> taken;

void fire(uint64_t key, int subject);

// One integer orders all events: tick (26 bits), kind (2), source (15), packet number (20).
uint64_t keyOf(uint64_t tick, uint64_t kind, uint64_t source, uint64_t number) {
  return tick << 37 | kind << 35 | source << 20 | number;
}

#ifdef NS3
void schedule(uint64_t key, int subject) {
  ns3::Simulator::Schedule(ns3::TimeStep(key) - ns3::Simulator::Now(), &fire, key, subject);
}
void run() {
  ns3::Simulator::Run();
}
#else
struct Event {
  uint64_t key;
  int subject;
  bool operator<(const Event& other) const { return key > other.key; }
};
std::priority_queue<Event> heap;
void schedule(uint64_t key, int subject) { heap.push({key, subject}); }
void run() {
  while (!heap.empty()) {
    Event e = heap.top();
    heap.pop();
    fire(e.key, e.subject);
  }
}
#endif

void transmit(int from, int p) {
  Packet& packet = packets[p];
  const Flow& flow = flows[packet.source];
  Router& a = routers[from];
  const Router& b = routers[flow.route[packet.hop + 1]];
  int64_t dx = a.x - b.x, dy = a.y - b.y;
  uint64_t square = dx * dx + dy * dy;
  packet.propagation = square <= 1 ? 0 : (65 - __builtin_clzll(square - 1)) / 2;
  a.busy = true;
  schedule(keyOf(now + flow.size, TransmissionEnd, packet.source, packet.number), p);
}

void create(int source) {
  int p = freePackets;
  if (p < 0) {
    p = packets.size();
    packets.emplace_back();
  } else {
    freePackets = packets[p].next;
  }
  packets[p] = {source, flows[source].sent++, now, 0, 0, -1};
  transmit(source, p);
}

size_t cell(int x, int y) { return size_t(y) * (dimension + 2) + x; }

void moveMules() {
  static const int dx[] = {0, 0, 1, -1}, dy[] = {-1, 1, 0, 0};
  for (int id = sources + 1; id <= sources + mules; id++) {
    Router& m = routers[id];
    for (int x = m.x + dx[m.heading], y = m.y + dy[m.heading];; x += dx[m.heading], y += dy[m.heading]) {
      if (x < 1 || x > dimension || y < 0 || y >= dimension) {
        m.heading ^= 1;
        break;
      }
      if (!taken[cell(x, y)]) {
        taken[cell(m.x, m.y)] = false;
        taken[cell(m.x = x, m.y = y)] = true;
        break;
      }
    }
  }
}

void fire(uint64_t key, int subject) {
  Kind kind = Kind(key >> 35 & 3);
  if (kind == Move && !undelivered) return;
  now = key >> 37;
  events++;
  if (kind == SenderInit) return create(subject);
  if (kind == Move) {
    moveMules();
    return schedule(keyOf(now + 10, Move, 0, 0), 0);
  }
  Packet& packet = packets[subject];
  Flow& flow = flows[packet.source];
  int at = flow.route[packet.hop];
  Router& router = routers[at];
  if (kind == TransmissionEnd) {
    packet.hop++;
    schedule(keyOf(now + packet.propagation, PropagationEnd, packet.source, packet.number), subject);
    router.busy = false;
    if (at <= sources) {
      if (flow.sent < flow.packets) create(at);
    } else if (int p = router.head; p >= 0) {
      router.head = packets[p].next;
      transmit(at, p);
    }
  } else if (at > sources + mules) {
    flow.delivered++;
    flow.delay += now - packet.born;
    undelivered--;
    packet.next = freePackets;
    freePackets = subject;
  } else if (router.busy) {
    packet.next = -1;
    (router.head < 0 ? router.head : packets[router.tail].next) = subject;
    router.tail = subject;
  } else {
    transmit(at, subject);
  }
}

}  // namespace

int main(int argc, char** argv) {
  FILE* layout = argc == 6 ? fopen(argv[5], "r") : nullptr;
  if (!layout) return fputs("usage: baseline SOURCES RECEIVERS MULES DIMENSION LAYOUT < INPUT\n", stderr), 2;
  sources = atoi(argv[1]), mules = atoi(argv[3]), dimension = atoi(argv[4]);
  flows.resize(sources + 1);
  routers.resize(sources + mules + atoi(argv[2]) + 1);
  taken.resize(cell(0, dimension));
  for (int id, x, y; fscanf(layout, "%d %d %d", &id, &x, &y) == 3;) {
    routers[id] = {x, y, (id - sources - 1) & 3};
    taken[cell(x, y)] = true;
  }
  for (int id, start, count, size, length; scanf("%d %d %d %d %d", &id, &start, &count, &size, &length) == 5;) {
    flows[id] = {count, size, 0, std::vector<int>(length)};
    for (int& hop : flows[id].route)
      if (scanf("%d", &hop) != 1) return 2;
    undelivered += count;
    if (count) schedule(keyOf(start, SenderInit, id, 0), id);
  }
  schedule(keyOf(10, Move, 0, 0), 0);
  run();
  int64_t delivered = 0, delay = 0;
  for (const Flow& flow : flows) delivered += flow.delivered, delay += flow.delay;
  printf("{\"end_time\":%d,\"events\":%ld,\"total\":{\"delivered\":%ld,\"mean_delay\":%.9f}}\n", now, events,
         delivered, double(delay) / delivered);
}
