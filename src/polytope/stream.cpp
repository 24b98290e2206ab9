// SPDX-License-Identifier: GPL-3.0-or-later
#include <tbb/parallel_pipeline.h>

#include <atomic>

#include "polytope/threads.hpp"
#include "polytope/walk.hpp"

namespace pomgeo {
namespace {

// Consecutive leaves, and the bytes that they become. Each has its own cache lines.
struct alignas(128) Batch {
  std::uint64_t first_index = 0;
  std::vector<Branch> branches;
  Indices lengths;
  std::unique_ptr<VertexBuilder> builder;
  PackedVertex vertex;
  std::string bytes;

  void fill(Walk& walk, std::size_t most) {
    branches.clear();
    lengths.clear();
    while (lengths.size() < most && walk.advance()) {
      branches.insert(branches.end(), walk.leaf().begin(), walk.leaf().end());
      lengths.push_back(walk.leaf().size());
    }
  }

  void render(const Rendering& rendering, const Deadline& deadline) {
    bytes.clear();
    BranchPath rest = branches;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      if (i % 16 == 0) deadline.check();
      builder->build(rest.first(lengths[i]), rendering.needs_meaning, vertex);
      rendering.render(vertex, first_index + i, bytes);
      rest = rest.subspan(lengths[i]);
    }
  }

  // Aims at a size that stays in the cache until it is written.
  [[nodiscard]] std::size_t better_size() const {
    constexpr std::size_t target_bytes = 1U << 18U;
    const std::size_t fitting = target_bytes * lengths.size() / (bytes.size() + 1);
    return std::clamp<std::size_t>(fitting, 1, std::min<std::size_t>(4 * lengths.size(), 4096));
  }
};

}  // namespace

void stream_vertices(const Polytope& polytope, const Selection& selection,
                     const Rendering& rendering, std::size_t threads, const Deadline& deadline) {
  require_listable(polytope, {selection.shard, selection.shards, {}, true});
  Walk walk(polytope.shape(), selection, deadline);
  tbb::task_arena arena = arena_of(threads);
  // Batches leave in order, so a ring as long as the pipeline never reuses a live one.
  std::vector<Batch> ring(2 * arena.max_concurrency() - 1);
  std::size_t started = 0;
  std::uint64_t listed = 0;
  std::atomic<std::size_t> batch_size = 1;

  const auto search = [&](tbb::flow_control& control) {
    Batch& batch = ring[started++ % ring.size()];
    batch.fill(walk, batch_size);
    batch.first_index = std::exchange(listed, listed + batch.lengths.size());
    if (batch.lengths.empty()) control.stop();
    return &batch;
  };
  const auto render = [&](Batch* batch) {
    if (!batch->builder) batch->builder = polytope.shape().builder();
    batch->render(rendering, deadline);
    batch_size = batch->better_size();
    return batch;
  };
  const auto emit = [&](Batch* batch) { rendering.emit(batch->bytes); };
  arena.execute([&] {
    tbb::parallel_pipeline(
        ring.size(), tbb::make_filter<void, Batch*>(tbb::filter_mode::serial_in_order, search) &
                         tbb::make_filter<Batch*, Batch*>(tbb::filter_mode::parallel, render) &
                         tbb::make_filter<Batch*, void>(tbb::filter_mode::serial_in_order, emit));
  });
}

}  // namespace pomgeo
