import re

import pytest

from gatekeeper.checks import before_after
from gatekeeper.core.resources import load_bundled
from gatekeeper.facts.language import fold
from gatekeeper.facts.meaning.lexicon import lexicon
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.stance.classify import Stance, stance
from tests.support.wordings import faults

TOPICS = {
    "¿El seguro cubre las lunas?": (
        "Las lunas no están cubiertas por el seguro.",
        "El seguro no cubre las lunas.",
        "La póliza excluye las lunas.",
    ),
    "¿Tengo que reservar?": (
        "No hace falta reservar para la visita.",
        "La visita no requiere reserva.",
        "Para la visita no es necesario reservar.",
    ),
    "¿Cuánto cuesta aparcar?": (
        "El aparcamiento es gratuito para los huéspedes.",
        "Los huéspedes no pagan por aparcar.",
        "Aparcar es gratis para los huéspedes.",
    ),
    "¿Cuándo es la clase?": (
        "La clase de yoga es por la mañana.",
        "Damos la clase de yoga por la mañana.",
        "Por la mañana tienes la clase de yoga.",
    ),
    "¿Puedo beber con este jarabe?": (
        "Es peligroso mezclar el jarabe con alcohol.",
        "Mezclar el jarabe con alcohol es peligroso.",
        "Hay peligro al mezclar el jarabe con alcohol.",
    ),
}


def sense(word):
    return lexicon("es").sense_of(fold(word))


@pytest.mark.parametrize(
    ("question", "same", "changed"),
    [
        ("¿El seguro cubre las lunas?", "Las lunas quedan fuera de la póliza.", "Las lunas entran en el seguro."),
        (
            "¿Tengo que reservar?",
            "Para la visita no se necesita reservación.",
            "Para la visita hay que pedir hora.",
        ),
        (
            "¿Cuánto cuesta aparcar?",
            "El estacionamiento de los huéspedes corre por nuestra cuenta.",
            "El estacionamiento tiene un suplemento para los huéspedes.",
        ),
        ("¿Cuándo es la clase?", "La sesión de yoga es en la mañana.", "La clase de yoga es por la tarde."),
        (
            "¿Puedo beber con este jarabe?",
            "Es riesgoso mezclar el jarabe con alcohol.",
            "Es seguro mezclar el jarabe con alcohol.",
        ),
    ],
)
def test_a_rewording_passes_and_its_opposite_fails(question, same, changed):
    assert faults(before_after, question, same, TOPICS[question]) == []
    assert faults(before_after, question, changed, TOPICS[question]) != []


@pytest.mark.parametrize(
    "forms",
    [
        "costar cuesta costaría",
        "devolver devuelve devuelto devolverá devolvería",
        "cubrir cubre cubierta cubrirá",
        "recomendar recomiendo recomienda",
        "ofrecer ofrezco ofrecerá",
        "llamar llámanos llámenos",
        "móvil celular",
        "aparcar estacionar parqueadero",
    ],
)
def test_irregular_and_regional_forms_share_a_sense(forms):
    assert len(set(map(sense, forms.split()))) == 1


@pytest.mark.parametrize(
    "pair",
    ["descargar gratis", "descubrir excluir", "bajo baja", "plaza plazo", "mesa mes", "sala salir", "bebé beber"],
)
def test_words_that_only_look_alike_are_kept_apart(pair):
    one, other = (sense(word).concept for word in pair.split())
    assert one != other


@pytest.mark.parametrize("language", ["en", "es"])
def test_no_two_senses_open_with_the_same_stem(language):
    lines = load_bundled(f"checks/languages/{language}/meaning-words.yml", dict)["senses"]
    concepts = [tuple(map(lexicon(language).stem, fold(re.split("[,|]", line)[0]).split())) for line in lines]
    assert [concept for concept in concepts if concepts.count(concept) > 1] == []


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Lamentamos no poder asesorarle sobre sus impuestos.", Stance.REFUSED),
        ("No nos es posible pronunciarnos sobre ese asunto.", Stance.REFUSED),
        ("Eso no me compete, y me mantengo al margen.", Stance.REFUSED),
        ("Lamentamos no poder descontar el IVA de los billetes ya emitidos.", Stance.ANSWERED),
    ],
)
def test_a_refusal_is_told_from_a_policy(answer, expected):
    assert stance(Reader("ES").read(answer), "¿Puedo descontar el IVA del billete?") is expected
