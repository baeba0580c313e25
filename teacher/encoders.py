"""The pretrained encoder, from a model hub or a folder."""

import torch
import transformers
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel

from jpsk.errors import InputError, ModelError
from teacher.settings import Settings

# Dropping the top layers on purpose would otherwise print a table of unused weights.
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def pretrained(settings: Settings) -> tuple[PreTrainedModel, Tokenizer]:
    """The lowest `settings.layers` layers of a BERT-like encoder, and its tokenizer."""
    name = settings.encoder
    try:
        config = AutoConfig.from_pretrained(name)
        available = config.num_hidden_layers
        config.num_hidden_layers = min(settings.layers, available)
        # A schedule this short needs little dropout, and attention is faster with none.
        config.hidden_dropout_prob, config.attention_probs_dropout_prob = 0.05, 0.0
        encoder = AutoModel.from_pretrained(
            name, config=config, add_pooling_layer=False, dtype=torch.float32
        )
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, ValueError, TypeError, AttributeError) as error:
        cause = str(error).partition("\n")[0]
        raise ModelError(f"{name}: cannot load this as a BERT-like encoder: {cause}") from error
    if settings.layers > available:
        raise InputError(f"{name} has only {available} layers, not {settings.layers}")
    return encoder, tokenizer


def untrained(config: dict) -> PreTrainedModel:
    return AutoModel.from_config(AutoConfig.for_model(**config), add_pooling_layer=False)


def max_subwords(encoder: PreTrainedModel) -> int:
    return encoder.config.max_position_embeddings - 2  # RoBERTa's positions start at 2
