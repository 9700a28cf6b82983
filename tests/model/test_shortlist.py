import numpy as np
import torch

from wellread.model.kernels import head_loss
from wellread.model.shortlist import Shortlist


def test_training_on_shortlists_learns_the_true_odds():
    odds = 1 / np.arange(3, 603)
    odds /= odds.sum()
    batches = np.random.default_rng(0).choice(600, (1000, 4, 33), p=odds)
    shortlist, logits = Shortlist(batches, 600), torch.zeros(600, 1, requires_grad=True)
    torch.manual_seed(0)
    for step, batch in enumerate(torch.from_numpy(batches)):
        targets = batch[:, 1:].flatten()
        listed, bias = shortlist.draw(targets)
        places = (targets[:, None] == listed).nonzero()[:, 1:]
        assert len(listed.unique()) == len(listed) < 200
        loss = head_loss(torch.ones(128, 1), logits[listed], bias, places, torch.ones(1))
        logits.data -= 20 * (1 - step / 1000) * torch.autograd.grad(loss, logits)[0]
    learned = logits.detach().softmax(dim=0).numpy().ravel()
    assert abs(learned[100:].sum() - odds[100:].sum()) < 0.02  # with no bias, it is twice as much


def test_a_small_vocabulary_is_scored_whole():
    listed, bias = Shortlist(np.ones((1, 1, 9), int), 40).draw(torch.tensor([1, 5]))
    assert sorted(listed.tolist()) == list(range(40))
    assert not bias.any()
