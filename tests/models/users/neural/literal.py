"""The papers' equations, one sequence and one position at a time. They share only the networks' weights."""

import torch
from torch import sigmoid, tanh


def leaky(x):
    return torch.where(x > 0, x, 0.01 * x)


def windows(xs, width):
    xs = xs + [torch.zeros_like(xs[0])] * (width - len(xs))
    return [torch.stack(xs[i : i + width], dim=1) for i in range(len(xs) - width + 1)]


def feature_maps(convolution, xs, activation):
    """Rao et al., equations 2 and 3: a row a position, a column a kernel."""
    return [
        activation((convolution.weight * window).sum((1, 2)) + convolution.bias)
        for window in windows(xs, convolution.weight.shape[2])
    ]


def gated_cnn(level, xs):
    """Rao et al., equations 4 to 6, then the average over positions."""
    pooled = []
    for gate in level.gates:
        h, first = gate.weight.shape[2], 0
        for convolution in level.kernels:
            a = feature_maps(convolution, xs, leaky)
            own = slice(first, first := first + len(a[0]))
            outputs = []
            for at in range(len(a)):
                low, high = (
                    (at - h // 2, at + h // 2 - 1) if h % 2 == 0 else (at - (h - 1) // 2, at + (h - 1) // 2)
                )
                inside = [k for k in range(low, high + 1) if 0 <= k < len(a)]
                g = leaky(sum(gate.weight[own, 0, k - low] * a[k] for k in inside) + gate.bias[own])
                outputs.append(a[at] * g)
            pooled.append(sum(outputs) / len(outputs))
    return torch.cat(pooled)


def plain_cnn(level, xs):
    return torch.stack(feature_maps(level.kernels[0], xs, torch.relu)).mean(0)


def strided_cnn(level, xs):
    xs = xs + [torch.zeros_like(xs[0])] * (-len(xs) % 15)
    maps = [level.filters(torch.cat(xs[i : i + 15])).relu() for i in range(0, len(xs), 15)]
    return level.dense(sum(maps) / len(maps)).relu()


def lstm(weights, xs):
    h = c = torch.zeros(weights.hidden)
    for x in xs:
        i, f, u, o = (weights.from_input(x) + weights.from_state(h)).chunk(4)
        c = sigmoid(f) * c + sigmoid(i) * tanh(u)
        h = sigmoid(o) * tanh(c)
        yield h


def cifg(weights, xs):
    h = c = torch.zeros(weights.hidden)
    for x in xs:
        f, u, o = (weights.from_input(x) + weights.from_state(h)).chunk(3)
        c = sigmoid(f) * c + (1 - sigmoid(f)) * tanh(u)
        h = sigmoid(o) * tanh(c)
        yield h


def gru(weights, xs):
    h = torch.zeros(weights.hidden)
    for x in xs:
        (rx, zx, nx), (rh, zh, nh) = weights.from_input(x).chunk(3), weights.from_state(h).chunk(3)
        z = sigmoid(zx + zh)
        h = z * h + (1 - z) * tanh(nx + sigmoid(rx + rh) * nh)
        yield h


def recurrent(cell, both_ways=False, attend=False):
    def encode(level, xs):
        states = list(cell(level.directions[0], xs))
        last = states[-1]
        if both_ways:
            backward = list(cell(level.directions[1], xs[::-1]))
            last = torch.cat([last, backward[-1]])
            states = [torch.cat(pair) for pair in zip(states, backward[::-1], strict=True)]
        if not attend:
            return last
        scores = torch.stack(
            [level.attention.context.weight[0] @ tanh(level.attention.project(h)) for h in states]
        )
        return sum(weight * h for weight, h in zip(scores.softmax(0), states, strict=True))

    return encode


def child_sum_tree(level, xs, heads):
    """Tai et al., equations 2 to 8, node by node; then the mean of the roots. A root's head is None."""

    def node(j):
        children = [node(k) for k, head in enumerate(heads) if head == j]
        h_sum = sum((h for h, _ in children), torch.zeros(level.width))
        i, o, u = (level.gates_from_word(xs[j]) + level.gates_from_children(h_sum)).chunk(3)
        c = sigmoid(i) * tanh(u)
        for h_k, c_k in children:
            c = c + sigmoid(level.forget_from_word(xs[j]) + level.forget_from_child(h_k)) * c_k
        return sigmoid(o) * tanh(c), c

    return torch.stack([node(j)[0] for j, head in enumerate(heads) if head is None]).mean(0)
